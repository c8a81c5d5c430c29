# Loading shared libraries would take longer than the rest of a small run, so the C++ runtime and utf8proc are
# linked in where they can be.
static_runtime = get_option('static_runtime') and get_option('b_sanitize') in ['none', '']
runtime_link_args = cpp.get_supported_link_arguments('-Wl,--gc-sections')
if static_runtime
  runtime_link_args += cpp.get_supported_link_arguments('-static-libstdc++', '-static-libgcc')
endif

library_dependencies = [
  dependency('threads'),
  dependency('iconv'),
  dependency('libutf8proc', static: static_runtime, include_type: 'system'),
]
header_dependencies = [
  dependency('boost', version: '>=1.74', include_type: 'system'),
  dependency('CLI11', version: '>=2.1', include_type: 'system'),
  dependency('libxxhash', version: '>=0.8', include_type: 'system').partial_dependency(compile_args: true, includes: true),
]

sources = files(
  'exact/figure.cpp',
  'exact/fraction.cpp',
  'exact/histogram.cpp',
  'exact/integer.cpp',
  'exact/number.cpp',
  'exact/sums.cpp',
  'text/message.cpp',
  'text/missing.cpp',
  'text/number_fault.cpp',
  'text/spelling.cpp',
  'text/unicode.cpp',
  'quota/apportion.cpp',
  'quota/parts.cpp',
  'quota/rounding.cpp',
  'quota/share.cpp',
  'io/descriptor.cpp',
  'io/encoding.cpp',
  'io/input_file.cpp',
  'io/output.cpp',
  'io/sniff.cpp',
  'io/staged_files.cpp',
  'io/text_source.cpp',
  'io/threads.cpp',
  'tally/digest_index.cpp',
  'tally/hash.cpp',
  'tally/interner.cpp',
  'tally/keys.cpp',
  'tally/label_set.cpp',
  'tally/labels.cpp',
  'tally/summary.cpp',
  'table/advice.cpp',
  'table/chunks.cpp',
  'table/columns.cpp',
  'table/cutter.cpp',
  'table/detect.cpp',
  'table/dialect.cpp',
  'table/identity.cpp',
  'table/key_coder.cpp',
  'table/later_header.cpp',
  'table/layout.cpp',
  'table/notes.cpp',
  'table/number_column.cpp',
  'table/record_parser.cpp',
  'table/rows.cpp',
  'table/sample.cpp',
  'table/scanner.cpp',
  'table/schedule.cpp',
  'table/table.cpp',
  'table/text_column.cpp',
  'table/totals.cpp',
  'table/tuning.cpp',
  'report/pretty.cpp',
  'report/report.cpp',
  'holdout/counts.cpp',
  'holdout/quota_report.cpp',
  'score/classification.cpp',
  'score/error_sums.cpp',
  'score/gather.cpp',
  'score/groups.cpp',
  'score/metrics.cpp',
  'score/ranking.cpp',
  'score/regression.cpp',
  'score/score_report.cpp',
  'score/scorer.cpp',
  'batch/formats.cpp',
  'batch/lines.cpp',
  'shard/envelope.cpp',
  'shard/state.cpp',
  'split/assigner.cpp',
  'split/audit.cpp',
  'split/balance.cpp',
  'split/bins.cpp',
  'split/group_layout.cpp',
  'split/group_search.cpp',
  'split/group_tally.cpp',
  'split/identified.cpp',
  'split/keyed.cpp',
  'split/leaks.cpp',
  'split/part_files.cpp',
  'split/plan_review.cpp',
  'split/planner.cpp',
  'split/row_writer.cpp',
  'split/split.cpp',
  'split/strata.cpp',
  'split/together.cpp',
  'cli/arguments.cpp',
  'cli/completion.cpp',
  'cli/completion_bash.cpp',
  'cli/completion_fish.cpp',
  'cli/completion_zsh.cpp',
  'cli/console.cpp',
  'cli/help.cpp',
  'cli/parser.cpp',
  'cli/part_list.cpp',
  'cli/quota_command.cpp',
  'cli/report_options.cpp',
  'cli/score_command.cpp',
  'cli/split_command.cpp',
  'cli/table_options.cpp',
  'cli/tool.cpp',
  'table/kernels/portable.cpp',
)

kernel_libraries = []
if host_machine.cpu_family() == 'x86_64'
  sources += files('table/kernels/sse2.cpp')
  # Only these files may use instructions that some x86-64 lacks; they are called after a check of the CPU.
  avx2 = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt', '-mpclmul']
  foreach name, flags : {'avx2': avx2, 'avx512': avx2 + ['-mavx512bw', '-mavx512vbmi2']}
    kernel_libraries += static_library(name, 'table/kernels' / name + '.cpp', cpp_args: flags)
  endforeach
elif host_machine.cpu_family() == 'aarch64'
  sources += files('table/kernels/neon.cpp')
endif

stratfold = declare_dependency(
  link_with: static_library(
    'stratfold', sources,
    cpp_args: '-DSTRATFOLD_VERSION="@0@"'.format(meson.project_version()),
    link_with: kernel_libraries,
    dependencies: library_dependencies + header_dependencies,
  ),
  include_directories: '.',
  dependencies: library_dependencies,
)
