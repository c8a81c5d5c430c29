hot_sources += files(
  'arrangers.cpp',
  'row_writer.cpp',
)
sources += files(
  'part_files.cpp',
)
