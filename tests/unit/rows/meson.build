unit_sources += {'rows': files(
  'reader_test.cpp',
)}
