sources += files(
  'compare_command.cpp',
)
