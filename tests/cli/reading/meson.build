reading_tests = executable(
  'reading',
  'batch_test.cpp',
  'cases.cpp',
  'command_line_test.cpp',
  'layout_test.cpp',
  'report_test.cpp',
  'sameness_test.cpp',
  'system_test.cpp',
  'values_test.cpp',
  dependencies: [test_support, dependency('threads')],
  kwargs: test_program,
)
test('reading', reading_tests, suite: 'cli', kwargs: runs_tools)
