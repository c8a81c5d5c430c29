# `meson test` gives each target a few seconds. For a real run:
#   BUILD/tests/fuzz/fuzz-table -dict=tests/fuzz/words.dict -max_len=800 -len_control=0 -max_total_time=600 CORPUS_DIR
foreach name : ['table', 'json_lines', 'number', 'batch', 'state', 'time']
  target = executable(
    'fuzz-' + name, name + '.cpp', 'entry.cpp',
    include_directories: '..',
    dependencies: stratfold,
    link_args: '-fsanitize=fuzzer',
  )
  dictionary = '-dict=' + meson.current_source_dir() / 'words.dict'
  test('fuzz-' + name, target, args: [dictionary, '-seed=1', '-runs=10000', '-max_len=500'], suite: 'fuzz', timeout: 600)
endforeach
