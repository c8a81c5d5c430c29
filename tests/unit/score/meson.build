unit_sources += {'score': files(
  'amount_test.cpp',
  'distribution_test.cpp',
  'error_sums_test.cpp',
  'logarithm_test.cpp',
  'pairing_test.cpp',
  'standard_error_test.cpp',
  'statistic_test.cpp',
)}
