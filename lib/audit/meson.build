sources += files(
  'audit.cpp',
  'cells.cpp',
  'key_doubts.cpp',
  'leaks.cpp',
  'parts.cpp',
  'time_order.cpp',
)
