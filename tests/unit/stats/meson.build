unit_sources += {'stats': files(
  'amount_test.cpp',
  'error_sums_test.cpp',
  'statistic_test.cpp',
)}
