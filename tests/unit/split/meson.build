unit_sources += {'split': files(
  'bundle_search_test.cpp',
  'calendar_test.cpp',
  'cuts_test.cpp',
  'label_search_test.cpp',
  'shard_deal_test.cpp',
  'stored_parts_test.cpp',
  'writer_test.cpp',
)}
