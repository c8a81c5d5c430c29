sources += files(
  'count_state.cpp',
  'envelope.cpp',
  'envelope_reader.cpp',
  'score_state.cpp',
  'table_lines.cpp',
)
