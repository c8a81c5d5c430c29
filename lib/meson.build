# Each room is a library of one unit, so that rooms compile side by side and a tool builds only those that it
# links. A file that wraps a large header is a library of its own, so that the header is parsed once.
library_dependencies = [
  dependency('threads'),
  dependency('iconv'),
  dependency('libisal', include_type: 'system'),
  dependency('libzstd', include_type: 'system'),
  dependency('libutf8proc', include_type: 'system'),
]
# simdjson before 2.2.3 has no pkg-config file.
simdjson = dependency('simdjson', include_type: 'system', method: 'pkg-config', required: false)
library_dependencies += simdjson.found() ? simdjson : cpp.find_library('simdjson', has_headers: 'simdjson.h')
# Only Boost's headers are needed, but newer Mesons do not find it unless one of its libraries is installed.
boost = dependency('boost', version: '>=1.74', include_type: 'system', required: false)
if not boost.found()
  cpp.has_header('boost/multiprecision/cpp_int.hpp', required: true)
  assert(cpp.get_define('BOOST_VERSION', prefix: '#include <boost/version.hpp>').to_int() >= 107400, 'Boost 1.74 is needed')
endif
header_dependencies = [
  boost,
  dependency('CLI11', version: '>=2.1', include_type: 'system'),
  dependency('libxxhash', version: '>=0.8', include_type: 'system').partial_dependency(compile_args: true, includes: true),
]

lib_folder = include_directories('.')
library = {
  'include_directories': lib_folder,
  'dependencies': library_dependencies + header_dependencies,
  'implicit_include_directories': false,
}

# Compiled one by one, the files would spend most of their time on the standard headers.
if get_option('unity') == 'off'
  library += {'cpp_pch': meson.current_source_dir() / 'pch/standard.hpp'}
endif

foreach room : ['base', 'table', 'quota', 'split', 'score', 'cli', 'parquet']
  subdir(room)
endforeach

# What a program needs besides the rooms that it links.
stratfold = declare_dependency(include_directories: lib_folder, dependencies: library_dependencies)
