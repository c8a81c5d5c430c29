command_sources += {'reading': files(
  'layout_test.cpp',
  'values_test.cpp',
)}
