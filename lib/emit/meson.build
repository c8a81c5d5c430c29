sources += files(
  'arrangers.cpp',
  'part_files.cpp',
  'row_writer.cpp',
)
