sources += files(
  'arguments.cpp',
  'console.cpp',
  'help.cpp',
  'parser.cpp',
  'render.cpp',
  'tool.cpp',
)
