unit_sources += {'quota': files(
  'quota_test.cpp',
)}
