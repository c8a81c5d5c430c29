sources += files(
  'classification.cpp',
  'gather.cpp',
  'groups.cpp',
  'metrics.cpp',
  'ranking.cpp',
  'regression.cpp',
  'score_report.cpp',
  'scorer.cpp',
)
