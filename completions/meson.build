# Each tool prints its own scripts: the functions beside this file, and then its options. Their folders are not
# asked of pkg-config, whose answers lie outside the prefix.
completion_places = {
  'bash': ['@0@', 'bash-completion/completions'],
  'zsh': ['_@0@', 'zsh/site-functions'],
  'fish': ['@0@.fish', 'fish/vendor_completions.d'],
}
completions_dir = meson.current_build_dir()
completion_scripts = []

foreach name, built : tools
  # A cross build runs the tools under its exe_wrapper, or else asks the same version on the build machine.
  tool = built
  if not meson.can_run_host_binaries()
    tool = find_program(name, native: true, version: meson.project_version(), required: false)
    if not tool.found()
      warning('no completions for @0@: set an exe_wrapper, or put a native @0@ on PATH'.format(name))
      continue
    endif
  endif
  foreach shell, place : completion_places
    completion_scripts += custom_target(
      '@0@ for @1@'.format(name, shell),
      output: place[0].format(name),
      command: [tool, '--completion', shell],
      capture: true,
      install: true,
      install_dir: get_option('datadir') / place[1],
    )
  endforeach
endforeach
