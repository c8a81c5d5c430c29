# It runs under the first python3 on PATH, and is skipped if that has no pyspark.
test('spark recipe', find_program('spark_recipe.py'), args: tools_dir, suite: 'spark', kwargs: runs_tools)
