commands_of = {
  'strat-pct': cli_room,
  'strat-count': cli_room,
  'strat-split': split_commands,
  'strat-fold': split_commands,
  'strat-check': split_commands,
  'time-split': split_commands,
  'time-fold': split_commands,
  'fold-mae': score_commands,
  'fold-score': score_commands,
  'fold-compare': compare_command,
}

tools = {}
foreach name, commands : commands_of
  tools += {name: executable(
    name, name + '.cpp',
    link_with: commands,
    dependencies: stratfold,
    link_args: cpp.get_supported_link_arguments('-Wl,--gc-sections'),
    install: true,
  )}
endforeach

# It lists the tools, and has no options to complete. Its manual is stratfold(7).
overview = executable(
  'stratfold', 'stratfold.cpp',
  cpp_args: version_macro,
  link_with: cli_room,
  dependencies: stratfold,
  link_args: cpp.get_supported_link_arguments('-Wl,--gc-sections'),
  install: true,
)
tools_dir = meson.current_build_dir()
