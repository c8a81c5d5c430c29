sources += files(
  'columns.cpp',
  'dialect.cpp',
  'layout.cpp',
  'tuning.cpp',
)
