project(
  'stratfold', 'cpp',
  version: '0.4.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: [
    'cpp_std=c++20', 'optimization=2', 'debug=false', 'warning_level=3',
    # Without this, Meson from 1.4 has libstdc++ check every index, in the innermost loops too.
    'b_ndebug=true',
    # Each library is compiled as one file, in a third of the time.
    'unity=on', 'unity_size=1000',
  ],
)

cpp = meson.get_compiler('cpp')
add_project_arguments(
  # Structs are filled in part on purpose, the other members keeping their defaults.
  cpp.get_supported_arguments('-Wshadow', '-Wconversion', '-Wno-missing-field-initializers'),
  cpp.get_supported_arguments('-ffunction-sections', '-fdata-sections'),
  language: 'cpp',
)
if get_option('unity') == 'on'
  # g++ takes the files that a unity build includes for headers.
  add_project_arguments(cpp.get_supported_arguments('-Wno-subobject-linkage'), language: 'cpp')
endif
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'cpp')
endif

fs = import('fs')

subdir('lib')
subdir('tools')
subdir('man')
subdir('completions')
subdir('tests')
