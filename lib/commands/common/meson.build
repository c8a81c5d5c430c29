sources += files(
  'table_options.cpp',
)
