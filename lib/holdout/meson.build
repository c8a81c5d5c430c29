hot_sources += files(
  'counts.cpp',
  'quota_report.cpp',
)
