unit_sources += {'compare': files(
  'distribution_test.cpp',
  'logarithm_test.cpp',
  'standard_error_test.cpp',
)}
