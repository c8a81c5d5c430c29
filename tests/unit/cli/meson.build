unit_sources += {'cli': files(
  'options_test.cpp',
  'render_test.cpp',
)}
