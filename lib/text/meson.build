hot_sources += files(
  'escapes.cpp',
  'unicode.cpp',
)
sources += files(
  'message.cpp',
  'missing.cpp',
  'nearest.cpp',
  'spelling.cpp',
)
