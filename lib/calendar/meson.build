sources += files(
  'clock.cpp',
  'format_advice.cpp',
  'span.cpp',
  'stamp.cpp',
  'time.cpp',
  'time_format.cpp',
)
