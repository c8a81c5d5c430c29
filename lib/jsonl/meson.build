sources += files(
  'format.cpp',
  'head.cpp',
  'object_reader.cpp',
)
