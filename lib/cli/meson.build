sources += files(
  'arguments.cpp',
  'console.cpp',
  'help.cpp',
  'option.cpp',
  'parser.cpp',
  'render.cpp',
)
