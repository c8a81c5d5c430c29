hot_sources += files(
  'leaks.cpp',
)
sources += files(
  'audit.cpp',
  'cells.cpp',
  'key_doubts.cpp',
  'parts.cpp',
  'time_order.cpp',
)
