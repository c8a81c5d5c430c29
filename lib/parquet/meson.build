# The helper that reads and writes Parquet. The tools are the same with and without it.
libparquet = dependency(
  'parquet',
  version: '>=22', method: 'pkg-config', include_type: 'system', required: get_option('parquet'),
)
summary('Parquet', libparquet.found(), bool_yn: true)
parquet_helper = []
if not libparquet.found()
  subdir_done()
endif

# Libraries that `run` fetched into the build folder are installed beside the helper; any others stay where
# they are.
arrow_folder = libparquet.get_variable(pkgconfig: 'libdir')
installed_rpath = ''
if arrow_folder.startswith(meson.project_build_root() / '')
  installed_rpath = '$ORIGIN/lib'
elif not arrow_folder.startswith('/usr/lib')
  installed_rpath = arrow_folder
endif

parquet_helper = executable(
  'stratfold-parquet',
  files(
    'batch_writer.cpp',
    'batches.cpp',
    'common_schema.cpp',
    'input.cpp',
    'json.cpp',
    'leaf_copier.cpp',
    'limits.cpp',
    'main.cpp',
    'output_form.cpp',
    'scalars.cpp',
    'schema.cpp',
    'spellers.cpp',
    'splitter.cpp',
    'stored_columns.cpp',
    'times.cpp',
  ),
  implicit_include_directories: false,
  # At -O2, g++ leaves the loops over a batch's values scalar.
  cpp_args: cpp.get_supported_arguments('-fvect-cost-model=cheap'),
  link_with: table_room,
  dependencies: [declare_dependency(include_directories: lib_folder, dependencies: library_dependencies), libparquet],
  # Arrow may bring a newer C++ runtime than the compiler's, which is then the one that is loaded.
  link_args: cpp.get_supported_link_arguments('-Wl,--gc-sections', '-Wl,--allow-shlib-undefined'),
  install: true,
  install_dir: helper_folder,
  install_rpath: installed_rpath,
)
if installed_rpath == '$ORIGIN/lib'
  meson.add_install_script('install-libraries', parquet_helper, arrow_folder, helper_folder / 'lib')
endif
