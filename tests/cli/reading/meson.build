command_sources += {'reading': files(
  'join_test.cpp',
  'json_lines_test.cpp',
  'layout_test.cpp',
  'traps_test.cpp',
  'values_test.cpp',
)}
