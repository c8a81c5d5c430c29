hot_sources += files(
  'amount.cpp',
  'cell_index.cpp',
  'counts.cpp',
  'distributions.cpp',
  'error_sums.cpp',
  'errors.cpp',
  'logarithm.cpp',
  'row_sums.cpp',
  'weighted_values.cpp',
)
sources += files(
  'statistic.cpp',
)
