sources += files(
  'bash.cpp',
  'fish.cpp',
  'script.cpp',
  'zsh.cpp',
)
