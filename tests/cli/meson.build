command_sources = {}
foreach folder : ['reading', 'system', 'scoring', 'comparing', 'answers', 'splitting', 'auditing', 'times', 'cluster']
  subdir(folder)
endforeach
foreach name, files : command_sources
  program = executable(name + '-tests', files, dependencies: [test_support, dependency('threads')], kwargs: test_program)
  test(name, program, suite: 'cli', protocol: 'tap', kwargs: runs_tools)
endforeach
