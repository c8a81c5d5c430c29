sources += files(
  'figure.cpp',
  'fraction.cpp',
  'histogram.cpp',
  'integer.cpp',
  'number.cpp',
  'ordinal.cpp',
  'sums.cpp',
)
