hot_sources += files(
  'escapes.cpp',
  'missing.cpp',
  'unicode.cpp',
)
sources += files(
  'message.cpp',
  'nearest.cpp',
  'spelling.cpp',
)
