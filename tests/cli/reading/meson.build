command_sources += {'reading': files(
  'datasets_test.cpp',
  'join_doubts_test.cpp',
  'join_test.cpp',
  'json_lines_test.cpp',
  'later_files_test.cpp',
  'layout_test.cpp',
  'paths_test.cpp',
  'traps_test.cpp',
  'values_test.cpp',
)}
