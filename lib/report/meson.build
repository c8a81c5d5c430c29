hot_sources += files(
  'report.cpp',
)
sources += files(
  'gate.cpp',
  'pretty.cpp',
)
