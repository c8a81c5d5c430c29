sources += files(
  'message.cpp',
  'missing.cpp',
  'spelling.cpp',
  'unicode.cpp',
)
