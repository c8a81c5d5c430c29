command_sources += {'splitting': files(
  'chance_test.cpp',
  'counts_test.cpp',
  'doubts_test.cpp',
  'files_test.cpp',
  'golden_branches_test.cpp',
  'golden_test.cpp',
  'label_sets_test.cpp',
  'per_class_test.cpp',
  'rows_test.cpp',
  'shards_test.cpp',
  'stable_test.cpp',
)}
