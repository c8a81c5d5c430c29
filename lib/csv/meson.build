hot_sources += files(
  'cutter.cpp',
  'format.cpp',
  'record_parser.cpp',
  'scanner.cpp',
)
sources += files(
  'guess/delimiter.cpp',
  'guess/head.cpp',
  'guess/header.cpp',
  'guess/later_header.cpp',
  'guess/sample.cpp',
  'width.cpp',
)
