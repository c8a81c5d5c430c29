sources += files(
  'count_state.cpp',
  'envelope.cpp',
  'envelope_reader.cpp',
  'state.cpp',
  'table_lines.cpp',
)
