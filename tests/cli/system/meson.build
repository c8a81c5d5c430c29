command_sources += {'system': files(
  'batch_test.cpp',
  'command_line_test.cpp',
  'crash_test.cpp',
  'label_traps_test.cpp',
  'report_test.cpp',
  'sameness_test.cpp',
  'system_test.cpp',
)}
