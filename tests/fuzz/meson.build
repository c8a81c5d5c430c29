# `meson test` gives each target a few seconds. For a real run:
#   BUILD/tests/fuzz/fuzz-table -dict=tests/fuzz/words.dict -max_len=800 -len_control=0 -max_total_time=600 CORPUS_DIR
fuzz_args = [
  '-dict=' + meson.current_source_dir() / 'words.dict', '-seed=1', '-runs=10000', '-max_len=500',
  '-error_exitcode=1',  # libFuzzer's own status for a finding is 77, which Meson takes for a skip
]
foreach name : ['table', 'json_lines', 'number', 'batch', 'state', 'time']
  target = executable(
    'fuzz-' + name, name + '.cpp', 'entry.cpp',
    include_directories: '..',
    link_with: all_rooms,
    dependencies: stratfold,
    link_args: '-fsanitize=fuzzer',
  )
  test('fuzz-' + name, target, args: fuzz_args, suite: 'fuzz', timeout: 600)
endforeach
