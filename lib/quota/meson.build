hot_sources += files(
  'apportion.cpp',
  'counts.cpp',
  'parts.cpp',
  'quota_report.cpp',
  'rounding.cpp',
)
sources += files(
  'batch.cpp',
  'count_state.cpp',
  'share.cpp',
)
