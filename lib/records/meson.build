hot_sources += files(
  'dialect.cpp',
)
sources += files(
  'columns.cpp',
  'layout.cpp',
  'tuning.cpp',
)
