unit_sources += {'exact': files(
  'arithmetic_test.cpp',
  'multiset_test.cpp',
  'number_test.cpp',
)}
