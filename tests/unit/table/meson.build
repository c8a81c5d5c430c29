unit_sources += {'table': files(
  'canonical_test.cpp',
  'columns_test.cpp',
  'reader_test.cpp',
  'scanner_test.cpp',
  'table_test.cpp',
)}
