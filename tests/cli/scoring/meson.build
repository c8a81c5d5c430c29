scoring_tests = executable(
  'scoring-tests',
  'damaged_states_test.cpp',
  'golden_states_test.cpp',
  'groups_test.cpp',
  'metrics_test.cpp',
  'shards_test.cpp',
  dependencies: test_support,
  kwargs: test_program,
)
test('scoring', scoring_tests, suite: 'cli', kwargs: runs_tools)

# It runs under the first python3 on PATH, and is skipped if that has no pyspark.
test('spark recipe', find_program('spark_recipe.py'), args: tools_dir, suite: 'spark', kwargs: runs_tools)
