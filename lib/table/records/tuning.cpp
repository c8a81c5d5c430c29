#include "table/records/tuning.hpp"

namespace stratfold {

std::vector<Kernel> available_kernels() {
  std::vector<Kernel> kernels;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("pclmul")) {
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2"))
      kernels.push_back({"avx512", index_avx512});
    kernels.push_back({"avx2", index_avx2});
  }
  kernels.push_back({"sse2", index_sse2});
#elif defined(__aarch64__)
  kernels.push_back({"neon", index_neon});
#endif
  kernels.push_back({"portable", index_portable});
  kernels.push_back({"plain", nullptr});
  return kernels;
}

}  // namespace stratfold
