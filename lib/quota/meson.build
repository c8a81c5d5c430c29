quota_sources = files(
  'apportion.cpp',
  'batch.cpp',
  'count_state.cpp',
  'counts.cpp',
  'parts.cpp',
  'quota_report.cpp',
  'rounding.cpp',
  'share.cpp',
)
quota_room = static_library('quota', quota_sources, link_with: table_room, kwargs: library)
