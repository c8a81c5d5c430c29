unit_sources += {'compare': files(
  'logarithm_test.cpp',
)}
