# Loading shared libraries would take longer than the rest of a small run, so the C++ runtime and utf8proc are
# linked in where they can be.
static_runtime = get_option('static_runtime') and get_option('b_sanitize') in ['none', '']
runtime_link_args = cpp.get_supported_link_arguments('-Wl,--gc-sections')
if static_runtime
  runtime_link_args += cpp.get_supported_link_arguments('-static-libstdc++', '-static-libgcc')
endif

library_dependencies = [
  dependency('threads'),
  dependency('iconv'),
  dependency('libisal', include_type: 'system'),
  dependency('libzstd', static: static_runtime, include_type: 'system'),
  dependency('simdjson', include_type: 'system'),
  dependency('libutf8proc', static: static_runtime, include_type: 'system'),
]
header_dependencies = [
  dependency('boost', version: '>=1.74', include_type: 'system'),
  dependency('CLI11', version: '>=2.1', include_type: 'system'),
  dependency('libxxhash', version: '>=0.8', include_type: 'system').partial_dependency(compile_args: true, includes: true),
]

light_optimization = get_option('optimization') in ['2', '3'] ? ['optimization=g'] : []

# Each folder's meson.build adds its files to `sources`.
sources = []
foreach folder : [
  'exact', 'text', 'diag', 'io', 'tally', 'quota',
  'records', 'csv', 'jsonl', 'lint', 'rows',
  'holdout', 'stats', 'score', 'compare', 'assign', 'emit', 'calendar', 'timeline', 'audit', 'shard', 'batch',
  'report',
]
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
version_argument = '-DSTRATFOLD_VERSION="@0@"'.format(meson.project_version())
work_library = static_library(
  'stratfold', sources,
  cpp_args: version_argument,
  link_with: kernel_libraries + distribution_library,
  dependencies: library_dependencies + header_dependencies,
)

# These run once a command, never once a row, so optimising them would only slow the build.
sources = []
foreach folder : [
  'cli', 'completion',
  'commands/common', 'commands/quotas', 'commands/scores', 'commands/splits', 'commands/times', 'commands/compare',
]
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
front_library = static_library(
  'front', sources,
  cpp_args: version_argument,
  dependencies: library_dependencies + header_dependencies,
  override_options: light_optimization,
)

# Of an inline function in both, the linker keeps the copy that it meets first, which must be the optimised one.
stratfold = declare_dependency(
  link_whole: get_option('optimization') == '0' ? [] : work_library,
  link_with: [work_library, front_library],
  include_directories: '.',
  dependencies: library_dependencies,
)
