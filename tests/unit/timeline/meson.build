unit_sources += {'timeline': files(
  'calendar_test.cpp',
  'cuts_test.cpp',
)}
