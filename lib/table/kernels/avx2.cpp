// For x86-64 with AVX2, BMI and carry-less multiplication.
#include <immintrin.h>

#include "table/kernels/index_window.hpp"

namespace stratfold {
namespace {

class Block {
 public:
  explicit Block(const char* bytes) : low_(load(bytes)), high_(load(bytes + 32)) {}

  Mask equal(char byte) const { return equal(low_, byte) | equal(high_, byte) << 32; }

 private:
  static __m256i load(const char* bytes) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes));
  }
  static Mask equal(__m256i half, char byte) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(half, _mm256_set1_epi8(byte))));
  }

  __m256i low_;
  __m256i high_;
};

}  // namespace

WindowIndex index_avx2(const char* text, std::uint32_t begin, std::uint32_t end, Syntax syntax,
                       std::uint32_t* separators) {
  return index_window<Block>(text, begin, end, syntax, separators);
}

}  // namespace stratfold
