unit_tests = executable(
  'unit',
  'exact/arithmetic_test.cpp',
  'exact/number_test.cpp',
  'io/io_test.cpp',
  'quota/quota_test.cpp',
  'score/error_sums_test.cpp',
  'split/group_search_test.cpp',
  'table/reader_test.cpp',
  'tally/tally_test.cpp',
  'text/text_test.cpp',
  dependencies: [stratfold, test_support],
  kwargs: test_program,
)
test('unit', unit_tests, suite: 'unit', timeout: 600)
