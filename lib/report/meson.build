sources += files(
  'pretty.cpp',
  'report.cpp',
)
