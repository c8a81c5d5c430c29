command_sources += {'scoring': files(
  'damaged_states_test.cpp',
  'diagnoses_test.cpp',
  'doubts_test.cpp',
  'golden_states_test.cpp',
  'grades_test.cpp',
  'groups_test.cpp',
  'metrics_test.cpp',
  'predictions_test.cpp',
  'sameness_test.cpp',
  'shards_test.cpp',
  'traps_test.cpp',
)}
