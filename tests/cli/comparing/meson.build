command_sources += {'comparing': files(
  'compare_test.cpp',
  'gates_test.cpp',
  'intervals_test.cpp',
  'properties_test.cpp',
)}
