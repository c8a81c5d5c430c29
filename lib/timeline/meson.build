sources += files(
  'census.cpp',
  'cuts.cpp',
  'outline.cpp',
  'stretches.cpp',
  'time_counts.cpp',
)
