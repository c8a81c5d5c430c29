score_sources = files(
  'input/batch.cpp',
  'intervals/design.cpp',
  'intervals/label_pairs.cpp',
  'intervals/leave_one_out.cpp',
  'intervals/loss_pairs.cpp',
  'intervals/paired_pass.cpp',
  'intervals/score_pairs.cpp',
  'intervals/standard_error.cpp',
  'report/arrange.cpp',
  'metrics/classes.cpp',
  'metrics/confusion.cpp',
  'metrics/error_metrics.cpp',
  'input/gather.cpp',
  'report/groups.cpp',
  'metrics/label_metrics.cpp',
  'metrics/loss_metrics.cpp',
  'metrics/median_metric.cpp',
  'metrics/metric.cpp',
  'metrics/model.cpp',
  'metrics/rank_metrics.cpp',
  'metrics/request.cpp',
  'input/score_columns.cpp',
  'input/score_reader.cpp',
  'report/score_report.cpp',
  'metrics/scorer.cpp',
  'input/score_state.cpp',
  'statistics/amount.cpp',
  'statistics/cell_index.cpp',
  'statistics/counts.cpp',
  'statistics/distributions.cpp',
  'statistics/error_sums.cpp',
  'statistics/errors.cpp',
  'statistics/logarithm.cpp',
  'statistics/row_sums.cpp',
  'statistics/statistic.cpp',
  'statistics/weighted_values.cpp',
)
score_room = static_library('score', score_sources, link_with: quota_room, kwargs: library)

# Boost.Math computes constants before main, for a millisecond or two. So what leads to it stands apart, and is
# linked only by the tool that needs it.
distributions = static_library('distributions', 'intervals/distribution.cpp', kwargs: library)
intervals = static_library(
  'intervals', 'report/compare_report.cpp', 'intervals/interval.cpp',
  link_with: [score_room, distributions],
  kwargs: library,
)
