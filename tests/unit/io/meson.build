unit_sources += {'io': files(
  'io_test.cpp',
)}
