sources += files(
  'audit.cpp',
  'leaks.cpp',
)
