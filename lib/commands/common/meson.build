sources += files(
  'run_tool.cpp',
  'table_options.cpp',
)
