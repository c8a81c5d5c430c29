kernel_flags = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  # Only these files may use instructions that some x86-64 lacks; they are called after a check of the CPU.
  avx2 = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt', '-mpclmul']
  kernel_flags += {'sse2': [], 'avx2': avx2, 'avx512': avx2 + ['-mavx512bw', '-mavx512vbmi2']}
elif host_machine.cpu_family() == 'aarch64'
  kernel_flags += {'neon': []}
endif

kernels = []
foreach name, flags : kernel_flags
  kernels += static_library(name, name + '.cpp', cpp_args: flags, kwargs: library)
endforeach
