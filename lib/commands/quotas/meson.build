sources += files(
  'quota_command.cpp',
  'report_options.cpp',
)
