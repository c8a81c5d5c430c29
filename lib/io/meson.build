sources += files(
  'descriptor.cpp',
  'encoding.cpp',
  'input_file.cpp',
  'output.cpp',
  'sniff.cpp',
  'staged_files.cpp',
  'text_source.cpp',
  'threads.cpp',
)
