command_sources += {'auditing': files(
  'audit_test.cpp',
)}
