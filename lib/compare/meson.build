hot_sources += files(
  'loss_pairs.cpp',
  'score_pairs.cpp',
)
sources += files(
  'design.cpp',
  'label_pairs.cpp',
  'leave_one_out.cpp',
  'paired_pass.cpp',
  'standard_error.cpp',
)
interval_sources += files(
  'compare_report.cpp',
  'distribution.cpp',
  'interval.cpp',
)
