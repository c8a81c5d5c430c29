# These are in Python, so that their Parquet is written and read by the programs that users have.
launch = find_program('launch')
foreach name : ['bad_input', 'fidelity', 'helper', 'reading', 'same_as_csv', 'without_helper']
  test(
    name, launch, args: files(name + '_test.py'), suite: 'parquet', protocol: 'tap',
    kwargs: runs_tools,
  )
endforeach
