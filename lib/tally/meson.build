hot_sources += files(
  'digest_index.cpp',
  'hash.cpp',
  'interner.cpp',
  'keys.cpp',
  'label_set.cpp',
  'summary.cpp',
)
sources += files(
  'respeller.cpp',
)
