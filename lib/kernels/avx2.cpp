// For x86-64 with AVX2, BMI and carry-less multiplication.
#include <immintrin.h>

#include "kernels/index_window.hpp"

namespace stratfold {
namespace {

// For each value of a byte, the numbers of its set bits.
struct BitNumbers {
  alignas(__m256i) std::uint32_t of[256][8]{};  // not std::array: a kernel calls no library code

  constexpr BitNumbers() {
    for (unsigned byte = 0; byte < 256; ++byte) {
      for (unsigned bit = 0, count = 0; bit < 8; ++bit) {
        if (byte >> bit & 1) of[byte][count++] = bit;
      }
    }
  }
};
constexpr BitNumbers bit_numbers;

class Block {
 public:
  explicit Block(const char* bytes) : low_(load(bytes)), high_(load(bytes + 32)) {}

  Mask equal(char byte) const { return equal(low_, byte) | equal(high_, byte) << 32; }

  // A byte of the mask at a time, which avoids the long chain of clearing one bit after another.
  static std::uint32_t* list_bits(Mask mask, std::uint32_t base, std::uint32_t* out) {
    __m256i bases = _mm256_set1_epi32(static_cast<int>(base));
#pragma GCC unroll 8
    for (unsigned shift = 0; shift < 64; shift += 8) {
      const Mask byte = mask >> shift & 0xff;
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(out),
                          _mm256_add_epi32(bases, load(bit_numbers.of[byte])));
      out += __builtin_popcountll(byte);
      bases = _mm256_add_epi32(bases, _mm256_set1_epi32(8));
    }
    return out;
  }

 private:
  static __m256i load(const void* bytes) { return _mm256_loadu_si256(static_cast<const __m256i*>(bytes)); }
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
