sources += files(
  'escapes.cpp',
  'message.cpp',
  'missing.cpp',
  'nearest.cpp',
  'spelling.cpp',
  'unicode.cpp',
)
