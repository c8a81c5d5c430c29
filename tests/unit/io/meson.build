unit_sources += {'io': files(
  'decompressor_test.cpp',
  'io_test.cpp',
)}
