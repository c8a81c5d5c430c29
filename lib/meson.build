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

# Each folder's meson.build lists its files: in `hot_sources` those that loop over every row or class, and in
# `sources` the rest, which are optimised lightly to keep the build quick.
hot_sources = []
sources = []
# Hot files that must be compiled alone.
hot_libraries = []
# Boost.Math computes constants before main, for a millisecond or two. So what leads to it is a unit of its own,
# which the linker leaves out of the other tools.
interval_sources = []
foreach folder : ['base', 'table', 'quota', 'split', 'score', 'cli']
  subdir(folder)
endforeach

optimised = get_option('optimization') in ['2', '3']
lightly_optimised = optimised ? ['optimization=g'] : []
hot_library = static_library(
  'hot', hot_sources,
  # So large a unit would reach g++'s limit on inlining before its innermost loops had their turn.
  cpp_args: cpp.get_id() == 'gcc' ? ['--param=inline-unit-growth=100'] : [],
  link_with: hot_libraries,
  dependencies: library_dependencies + header_dependencies,
)
library = static_library(
  'stratfold', sources,
  cpp_args: '-DSTRATFOLD_VERSION="@0@"'.format(meson.project_version()),
  dependencies: library_dependencies + header_dependencies,
  override_options: lightly_optimised,
)
interval_library = static_library(
  'interval', interval_sources,
  dependencies: library_dependencies + header_dependencies,
  override_options: lightly_optimised,
)

# Of an inline function in both, the linker keeps the copy that it meets first, which must be the hot one.
stratfold = declare_dependency(
  link_whole: optimised ? hot_library : [],
  link_with: [hot_library, interval_library, library],
  include_directories: '.',
  dependencies: library_dependencies,
)
