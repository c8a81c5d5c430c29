# These are in Python, so that their Parquet is written and read by the programs that users have.
launch = find_program('launch')
foreach name : ['bad_input', 'fidelity', 'helper', 'meanings', 'one_table', 'reading', 'round_trip', 'same_as_csv', 'without_helper']
  test(
    name, launch, args: files(name + '_test.py'), suite: 'parquet', protocol: 'tap',
    kwargs: runs_tools,
  )
endforeach
if libparquet.found()
  test('spark round trip', with_spark, args: files('spark_test.py'), suite: 'spark', kwargs: runs_tools)
endif
