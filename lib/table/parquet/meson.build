helper_folder = get_option('libexecdir') / 'stratfold'
# The prefix is left out if it can be, since conda rewrites it inside a program, and shortens the text.
folders_base = fs.is_absolute(helper_folder) or fs.is_absolute(get_option('bindir')) ? get_option('prefix') : '/'
configure_file(
  input: 'build_settings.hpp.in',
  output: 'build_settings.hpp',
  configuration: {
    'version': meson.project_version(),
    'tools_folder': folders_base / get_option('bindir'),
    'helper_folder': folders_base / helper_folder,
  },
)

parquet_sources = files(
  'batch.cpp',
  'file.cpp',
  'helper.cpp',
  'meanings.cpp',
  'paths.cpp',
  'protocol.cpp',
  'records.cpp',
)
