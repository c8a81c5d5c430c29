hot_sources += files(
  'cutter.cpp',
  'format.cpp',
  'guess/delimiter.cpp',
  'guess/later_header.cpp',
  'guess/sample.cpp',
  'record_parser.cpp',
  'scanner.cpp',
)
sources += files(
  'guess/head.cpp',
  'guess/header.cpp',
  'width.cpp',
)
