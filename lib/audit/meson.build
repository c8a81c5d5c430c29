hot_sources += files(
  'cells.cpp',
  'key_doubts.cpp',
  'leaks.cpp',
  'time_order.cpp',
)
sources += files(
  'audit.cpp',
  'parts.cpp',
)
