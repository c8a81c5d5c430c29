sources += files(
  'envelope.cpp',
  'state.cpp',
)
