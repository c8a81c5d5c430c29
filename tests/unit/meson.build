unit_sources = {}
room_of = {'base': base_room}
foreach folder : ['base', 'table', 'quota', 'score', 'split', 'cli']
  subdir(folder)
endforeach
foreach name, files : unit_sources
  program = executable(
    'unit-' + name, files,
    link_with: room_of.get(name, all_rooms),
    dependencies: [stratfold, test_support],
    kwargs: test_program,
  )
  test(name, program, suite: 'unit', protocol: 'tap', timeout: 600)
endforeach
