sources += files(
  '../stats/logarithm.cpp',
)
