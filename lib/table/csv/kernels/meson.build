hot_sources += files('portable.cpp')

if host_machine.cpu_family() == 'x86_64'
  hot_sources += files('sse2.cpp')
  # Only these files may use instructions that some x86-64 lacks; they are called after a check of the CPU.
  avx2 = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt', '-mpclmul']
  foreach name, flags : {'avx2': avx2, 'avx512': avx2 + ['-mavx512bw', '-mavx512vbmi2']}
    hot_libraries += static_library(name, name + '.cpp', cpp_args: flags, include_directories: '../../..')
  endforeach
elif host_machine.cpu_family() == 'aarch64'
  hot_sources += files('neon.cpp')
endif
