command_sources += {'times': files(
  'cuts_test.cpp',
  'doubts_test.cpp',
  'forms_test.cpp',
  'groups_test.cpp',
  'properties_test.cpp',
)}
