sources += files(
  'message.cpp',
  'missing.cpp',
  'nearest.cpp',
  'spelling.cpp',
  'unicode.cpp',
)
