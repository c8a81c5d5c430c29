hot_sources += files(
  'census.cpp',
  'stretches.cpp',
  'time_column.cpp',
  'time_counts.cpp',
  'timeline.cpp',
)
sources += files(
  'cuts.cpp',
  'outline.cpp',
  'survey.cpp',
  'time_plan.cpp',
)
