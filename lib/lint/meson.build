sources += files(
  'advice.cpp',
  'names.cpp',
  'totals.cpp',
)
