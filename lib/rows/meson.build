sources += files(
  'chunks.cpp',
  'identity.cpp',
  'key_coder.cpp',
  'notes.cpp',
  'number_column.cpp',
  'rows.cpp',
  'schedule.cpp',
  'table.cpp',
  'text_column.cpp',
)
