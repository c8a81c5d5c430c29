sources += files(
  'figure.cpp',
  'fraction.cpp',
  'histogram.cpp',
  'integer.cpp',
  'number.cpp',
  'sums.cpp',
)
