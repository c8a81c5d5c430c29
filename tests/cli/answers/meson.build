command_sources += {'answers': files(
  'calibration_test.cpp',
  'pretty_test.cpp',
)}
