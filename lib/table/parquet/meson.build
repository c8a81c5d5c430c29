helper_folder = get_option('libexecdir') / 'stratfold'
configure_file(
  input: 'build_settings.hpp.in',
  output: 'build_settings.hpp',
  configuration: {
    'version': meson.project_version(),
    'tools_folder': get_option('prefix') / get_option('bindir'),
    'helper_folder': get_option('prefix') / helper_folder,
  },
)
