completions_test = executable(
  'completions_test', 'terminal.cpp', 'typing_test.cpp',
  dependencies: [test_support, cpp.find_library('util', required: false)],
  kwargs: test_program,
)

# A shell is looked for when its test runs, and 77 is a skip. The scripts for bash need no bash-completion, but
# are tried under its loader too.
shell_probes = {
  'bash': 'command -v bash',
  'bash-completion': 'test -f /usr/share/bash-completion/bash_completion',
  'zsh': 'command -v zsh',
  'fish': 'command -v fish',
}
foreach shell, probe : shell_probes
  script = '@0@ || exit 77; STRATFOLD_SHELL=@1@ STRATFOLD_COMPLETIONS=$1 exec "$0"'.format(probe, shell)
  test(
    shell, find_program('sh'),
    args: ['-c', script, completions_test, completions_dir],
    suite: 'completions',
    kwargs: runs_tools + {'depends': tool_programs + completion_scripts},
  )
endforeach
