missing_programs = scdoc.found() ? [] : ['scdoc']
foreach name : ['make', 'mandoc', 'parallel', 'liblinear-train']
  if not find_program(name, required: false).found()
    missing_programs += name
  endif
endforeach
if missing_programs.length() > 0
  test('docs', find_program('sh'), args: ['-c', 'echo "needs $*"; exit 77', 'sh', missing_programs], suite: 'docs')
  subdir_done()
endif

docs_test = executable('docs_test', 'manual.cpp', 'examples_test.cpp', 'pages_test.cpp', dependencies: test_support, kwargs: test_program)
foreach name : ['pages', 'examples']
  test(name, docs_test, args: ['--run_test=' + name, '--', man_pages], suite: 'docs', protocol: 'tap', kwargs: runs_tools)
endforeach
