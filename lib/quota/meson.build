hot_sources += files(
  'apportion.cpp',
  'parts.cpp',
  'rounding.cpp',
)
sources += files(
  'share.cpp',
)
