hot_sources += files(
  'gather.cpp',
  'loss_metrics.cpp',
  'rank_metrics.cpp',
  'score_columns.cpp',
  'score_reader.cpp',
)
sources += files(
  'arrange.cpp',
  'classes.cpp',
  'confusion.cpp',
  'error_metrics.cpp',
  'groups.cpp',
  'label_metrics.cpp',
  'median_metric.cpp',
  'metrics.cpp',
  'model.cpp',
  'request.cpp',
  'score_report.cpp',
  'scorer.cpp',
)
