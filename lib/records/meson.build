sources += files(
  'columns.cpp',
  'dialect.cpp',
  'tuning.cpp',
)
