command_sources += {'auditing': files(
  'audit_test.cpp',
  'backtests_test.cpp',
  'blind_spots_test.cpp',
  'label_sets_test.cpp',
  'leaks_test.cpp',
  'summary_test.cpp',
  'time_order_test.cpp',
)}
