score_commands_sources = files(
  'column_options.cpp',
  'row_command.cpp',
  'score_command.cpp',
  'score_options.cpp',
)
score_commands = static_library('score-commands', score_commands_sources, link_with: [cli_room, score_room], kwargs: library)
compare_command = static_library('compare-command', 'compare_command.cpp', link_with: score_commands, kwargs: library)
