sources += files(
  'diagnostic.cpp',
  'number_fault.cpp',
)
