unit_sources += {'rows': files(
  'canonical_test.cpp',
  'columns_test.cpp',
  'reader_test.cpp',
  'table_test.cpp',
)}
