unit_sources += {'rows': files(
  'columns_test.cpp',
  'reader_test.cpp',
)}
