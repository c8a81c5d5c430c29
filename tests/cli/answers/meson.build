command_sources += {'answers': files(
  'calibration_test.cpp',
  'per_row_test.cpp',
  'pretty_test.cpp',
  'rank_test.cpp',
)}
