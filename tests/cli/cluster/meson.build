with_spark = find_program('with-spark')
test('spark recipe', with_spark, args: files('spark_recipe.py'), suite: 'spark', kwargs: runs_tools)
