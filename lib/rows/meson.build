sources += files(
  'chunks.cpp',
  'column.cpp',
  'identity.cpp',
  'key_coder.cpp',
  'label_sets.cpp',
  'number_column.cpp',
  'rows.cpp',
  'schedule.cpp',
  'table.cpp',
  'text_column.cpp',
)
