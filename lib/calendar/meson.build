sources += files(
  'clock.cpp',
  'span.cpp',
  'stamp.cpp',
  'time.cpp',
  'time_format.cpp',
)
