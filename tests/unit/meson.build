unit_sources = {}
foreach folder : ['exact', 'text', 'io', 'tally', 'quota', 'csv', 'rows', 'stats', 'compare', 'assign', 'timeline', 'cli']
  subdir(folder)
endforeach
foreach name, files : unit_sources
  program = executable('unit-' + name, files, link_with: all_rooms, dependencies: [stratfold, test_support], kwargs: test_program)
  test(name, program, suite: 'unit', timeout: 600)
endforeach
