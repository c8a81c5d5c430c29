sources += files(
  'advice.cpp',
  'names.cpp',
  'notes.cpp',
  'totals.cpp',
)
