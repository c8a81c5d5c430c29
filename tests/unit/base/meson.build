unit_sources += {'base': files(
  'arithmetic_test.cpp',
  'decompressor_test.cpp',
  'io_test.cpp',
  'multiset_test.cpp',
  'number_test.cpp',
  'tally_test.cpp',
  'text_test.cpp',
)}
