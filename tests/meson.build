all_rooms = [cli_room, split_room, score_room]

if get_option('fuzz')
  subdir('fuzz')
endif

boost_test = dependency('boost', modules: 'unit_test_framework', static: false, include_type: 'system', required: get_option('tests'))
if not boost_test.found()
  subdir_done()
endif

# Tests are not optimised, to keep builds quick.
test_program = {'build_by_default': false, 'override_options': ['optimization=0']}
# main.cpp comes first, since it must define its macros before Boost.Test is included.
test_support = declare_dependency(
  link_whole: static_library('support', 'support/main.cpp', 'support/cases.cpp', 'support/shell.cpp', dependencies: boost_test, include_directories: '.', kwargs: test_program),
  include_directories: '.',
  dependencies: boost_test,
)

test_env = environment({'STRATFOLD_SOURCE': meson.project_source_root(), 'STRATFOLD_SANITIZE': get_option('b_sanitize')})
test_env.set('STRATFOLD_HAS_PARQUET', libparquet.found() ? 'yes' : '')
test_env.prepend('PATH', tools_dir)
tool_programs = [overview, parquet_helper]
foreach name, tool : tools
  tool_programs += tool
endforeach
runs_tools = {'env': test_env, 'depends': tool_programs, 'timeout': 600}

subdir('unit')
subdir('cli')
subdir('parquet')
subdir('docs')
subdir('completions')
subdir('bench')
