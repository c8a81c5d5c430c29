hot_sources += files(
  'format.cpp',
  'object_reader.cpp',
)
sources += files(
  'head.cpp',
)
