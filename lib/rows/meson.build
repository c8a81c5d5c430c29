hot_sources += files(
  'identity.cpp',
  'join_keys.cpp',
  'key_coder.cpp',
  'key_join.cpp',
  'keyed_rows.cpp',
  'label_sets.cpp',
  'number_column.cpp',
  'position_join.cpp',
  'rows.cpp',
  'text_column.cpp',
)
sources += files(
  'agreement.cpp',
  'chunks.cpp',
  'column.cpp',
  'join.cpp',
  'read_layout.cpp',
  'schedule.cpp',
  'table.cpp',
  'table_file.cpp',
)
