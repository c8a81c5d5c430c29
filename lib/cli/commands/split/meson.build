split_commands_sources = files(
  'audit_command.cpp',
  'class_options.cpp',
  'destination_options.cpp',
  'part_list.cpp',
  'split_command.cpp',
  'time_command.cpp',
  'time_options.cpp',
)
split_commands = static_library('split-commands', split_commands_sources, link_with: [cli_room, split_room], kwargs: library)
