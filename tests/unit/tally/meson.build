unit_sources += {'tally': files(
  'tally_test.cpp',
)}
