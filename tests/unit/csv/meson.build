unit_sources += {'csv': files(
  'scanner_test.cpp',
)}
