sources += files(
  'envelope.cpp',
  'envelope_reader.cpp',
  'state.cpp',
)
