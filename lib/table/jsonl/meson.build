hot_sources += files(
  'format.cpp',
)
sources += files(
  'head.cpp',
)

# simdjson is quick only when inlined, and the unity build of the hot sources uses up g++'s allowance for that.
hot_libraries += static_library(
  'object_reader', 'object_reader.cpp',
  include_directories: '../..',
  dependencies: library_dependencies + header_dependencies,
)
