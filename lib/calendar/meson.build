hot_sources += files(
  'clock.cpp',
  'stamp.cpp',
  'time.cpp',
)
sources += files(
  'format_advice.cpp',
  'span.cpp',
  'time_format.cpp',
)
