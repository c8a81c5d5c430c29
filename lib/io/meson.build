hot_sources += files(
  'decompressor.cpp',
  'encoding.cpp',
  'sniff.cpp',
)
sources += files(
  'cpu_quota.cpp',
  'descriptor.cpp',
  'input_file.cpp',
  'output.cpp',
  'scratch_file.cpp',
  'staged_files.cpp',
  'staging_folder.cpp',
  'stored_file.cpp',
  'text_source.cpp',
  'threads.cpp',
)
