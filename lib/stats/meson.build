sources += files(
  'error_sums.cpp',
)
