sources += files(
  'commands/common/report_options.cpp',
  'commands/common/run_tool.cpp',
  'commands/common/table_options.cpp',
  'commands/quota/quota_command.cpp',
  'commands/score/score_command.cpp',
  'commands/score/score_options.cpp',
  'commands/split/class_options.cpp',
  'commands/split/destination_options.cpp',
  'commands/split/part_list.cpp',
  'commands/split/split_command.cpp',
  'commands/split/time_command.cpp',
  'commands/split/time_options.cpp',
  'commands/split/time_parts.cpp',
  'console/console.cpp',
  'console/help.cpp',
  'console/render.cpp',
  'options/arguments.cpp',
  'options/option.cpp',
  'options/parser.cpp',
)
interval_sources += files(
  'commands/score/compare_command.cpp',
)
subdir('completion')
