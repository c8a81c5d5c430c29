unit_sources += {'text': files(
  'text_test.cpp',
)}
