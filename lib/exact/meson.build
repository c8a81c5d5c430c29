hot_sources += files(
  'histogram.cpp',
  'integer.cpp',
  'number.cpp',
  'ordinal.cpp',
  'sums.cpp',
)
sources += files(
  'figure.cpp',
  'fraction.cpp',
)
