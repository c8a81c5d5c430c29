sources += files(
  'compare_report.cpp',
  'design.cpp',
  'interval.cpp',
  'label_pairs.cpp',
  'leave_one_out.cpp',
  'loss_pairs.cpp',
  'paired_pass.cpp',
  'score_pairs.cpp',
  'standard_error.cpp',
)

# Boost.Math is slow to optimise, and runs only once for each row of a report.
distribution_library = static_library(
  'distribution', 'distribution.cpp',
  include_directories: '..',
  dependencies: header_dependencies,
  override_options: light_optimization,
)
