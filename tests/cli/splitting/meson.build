splitting_tests = executable(
  'splitting-tests',
  'audit_test.cpp',
  'chance_test.cpp',
  'counts_test.cpp',
  'files_test.cpp',
  'golden_branches_test.cpp',
  'golden_test.cpp',
  'rows_test.cpp',
  dependencies: test_support,
  kwargs: test_program,
)
test('splitting', splitting_tests, suite: 'cli', kwargs: runs_tools)
