unit_sources = {}
room_of = {
  'text': base_room, 'io': base_room, 'tally': base_room,
  'csv': table_room, 'rows': table_room,
}
foreach folder : ['exact', 'text', 'io', 'tally', 'quota', 'csv', 'rows', 'stats', 'compare', 'assign', 'timeline', 'cli']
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
