sources += files(
  'formats.cpp',
  'lines.cpp',
)
