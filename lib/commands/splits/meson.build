sources += files(
  'class_options.cpp',
  'destination_options.cpp',
  'part_list.cpp',
  'split_command.cpp',
)
