sources += files(
  'part_list.cpp',
  'split.cpp',
  'split_command.cpp',
)
