sources += files(
  'digest_index.cpp',
  'hash.cpp',
  'interner.cpp',
  'keys.cpp',
  'label_set.cpp',
  'respeller.cpp',
  'summary.cpp',
)
