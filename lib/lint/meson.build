sources += files(
  'advice.cpp',
  'names.cpp',
  'notes.cpp',
  'predictions.cpp',
  'totals.cpp',
)
