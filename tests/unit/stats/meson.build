unit_sources += {'stats': files(
  'error_sums_test.cpp',
)}
