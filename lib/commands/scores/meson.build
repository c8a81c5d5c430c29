sources += files(
  'score_command.cpp',
)
