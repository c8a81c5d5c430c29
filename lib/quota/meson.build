sources += files(
  'apportion.cpp',
  'parts.cpp',
  'rounding.cpp',
  'share.cpp',
)
