// For x86-64 with AVX2, BMI and carry-less multiplication.
#include <immintrin.h>

#include "table/csv/kernels/index_window.hpp"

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

using Four [[gnu::vector_size(16)]] = std::uint32_t;
using Eight [[gnu::vector_size(32)]] = std::uint32_t;

// A byte of the mask at a time, which avoids the long chain of clearing one bit after another.
template <class Numbers>
[[gnu::always_inline]] inline std::uint32_t* list_by_bytes(Mask mask, std::uint32_t base,
                                                           std::uint32_t* out) {
  Numbers bases = Numbers{} + base;
#pragma GCC unroll 8
  for (unsigned shift = 0; shift < 64; shift += 8) {
    // One rotation leaves the byte times 32, which is the offset of its row.
    const unsigned turn = (shift - 5) % 64;
    const Mask row = (mask >> turn | mask << (64 - turn)) & 0xff * sizeof(Eight);
    const Numbers numbers =
        bases + *reinterpret_cast<const Numbers*>(reinterpret_cast<const char*>(bit_numbers.of) + row);
    __builtin_memcpy(out, &numbers, sizeof numbers);
    out += __builtin_popcountll(row);
    bases += 8;
    asm("" : "+x"(bases));  // or the compiler makes each anew, from a scalar
  }
  return out;
}

class Block {
 public:
  explicit Block(const char* bytes) : low_(load(bytes)), high_(load(bytes + 32)) {}

  Mask equal(char byte) const { return mask_of(equal(low_, byte)) | mask_of(equal(high_, byte)) << 32; }
  bool has_either(char one, char other) const {
    return mask_of(equal(low_, one) | equal(high_, one) | equal(low_, other) | equal(high_, other)) != 0;
  }

  static std::uint32_t* list_bits(Mask mask, std::uint32_t base, std::uint32_t* out) {
    return list_by_bytes<Eight>(mask, base, out);
  }
  // Stores are the limit, and such a mask has at most four bits in a byte.
  static std::uint32_t* list_spaced_bits(Mask mask, std::uint32_t base, std::uint32_t* out) {
    return list_by_bytes<Four>(mask, base, out);
  }

 private:
  static __m256i load(const void* bytes) { return _mm256_loadu_si256(static_cast<const __m256i*>(bytes)); }
  static __m256i equal(__m256i half, char byte) { return _mm256_cmpeq_epi8(half, _mm256_set1_epi8(byte)); }
  static Mask mask_of(__m256i matches) { return static_cast<std::uint32_t>(_mm256_movemask_epi8(matches)); }

  __m256i low_;
  __m256i high_;
};

}  // namespace

WindowIndex index_avx2(const char* text, std::uint32_t begin, std::uint32_t end, Syntax syntax,
                       std::uint32_t* separators) {
  return index_window<Block>(text, begin, end, syntax, separators);
}

}  // namespace stratfold
