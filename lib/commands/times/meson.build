sources += files(
  'time_command.cpp',
  'time_options.cpp',
  'time_parts.cpp',
)
