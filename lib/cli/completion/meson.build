shell_functions = {}
foreach shell : ['bash', 'zsh', 'fish']
  shell_functions += {shell: fs.read('../../../completions/functions.' + shell)}
endforeach
configure_file(input: 'functions.hpp.in', output: 'functions.hpp', configuration: shell_functions)
