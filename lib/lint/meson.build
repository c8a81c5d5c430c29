sources += files(
  'advice.cpp',
  'names.cpp',
  'notes.cpp',
  'predictions.cpp',
  'open_quotes.cpp',
  'other_formats.cpp',
  'totals.cpp',
)
