subdir('completion')
parser = static_library('parser', 'options/parser.cpp', kwargs: library)

cli_sources = files(
  'commands/common/report_options.cpp',
  'commands/common/run_tool.cpp',
  'commands/common/table_options.cpp',
  'commands/quota/quota_command.cpp',
  'completion/bash.cpp',
  'completion/fish.cpp',
  'completion/script.cpp',
  'completion/zsh.cpp',
  'console/console.cpp',
  'console/help.cpp',
  'console/render.cpp',
  'options/arguments.cpp',
  'options/option.cpp',
)
version_macro = '-DSTRATFOLD_VERSION="@0@"'.format(meson.project_version())
cli_room = static_library('cli', cli_sources, cpp_args: version_macro, link_with: [quota_room, parser], kwargs: library)

subdir('commands/split')
subdir('commands/score')
