interval_sources += files(
  'compare_command.cpp',
)
