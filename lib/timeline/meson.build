hot_sources += files(
  'time_column.cpp',
  'time_counts.cpp',
  'time_plan.cpp',
  'timeline.cpp',
)
sources += files(
  'census.cpp',
  'cuts.cpp',
  'outline.cpp',
  'stretches.cpp',
  'survey.cpp',
)
