command_sources += {'comparing': files(
  'compare_test.cpp',
  'properties_test.cpp',
)}
