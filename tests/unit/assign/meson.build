unit_sources += {'assign': files(
  'group_search_test.cpp',
)}
