sources += files(
  'score_command.cpp',
  'score_options.cpp',
)
