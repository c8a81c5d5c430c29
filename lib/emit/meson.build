sources += files(
  'part_files.cpp',
  'row_writer.cpp',
)
