sources += files(
  'gate.cpp',
  'pretty.cpp',
  'report.cpp',
)
