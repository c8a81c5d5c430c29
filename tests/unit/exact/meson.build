unit_sources += {'exact': files(
  'arithmetic_test.cpp',
  'number_test.cpp',
)}
