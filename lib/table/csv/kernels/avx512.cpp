// For x86-64 with AVX-512 VBMI2, and all that the AVX2 kernel needs.
#include <immintrin.h>

#include "table/csv/kernels/index_window.hpp"

namespace stratfold {
namespace {

class Block {
 public:
  explicit Block(const char* bytes) : bytes_(_mm512_loadu_si512(bytes)) {}

  Mask equal(char byte) const { return _mm512_cmpeq_epi8_mask(bytes_, _mm512_set1_epi8(byte)); }

  // Packs the numbers of the marked bytes together, and widens sixteen at a time.
  static std::uint32_t* list_bits(Mask mask, std::uint32_t base, std::uint32_t* out) {
    const __m512i numbers =
        _mm512_set_epi64(0x3f3e3d3c3b3a3938, 0x3736353433323130, 0x2f2e2d2c2b2a2928, 0x2726252423222120,
                         0x1f1e1d1c1b1a1918, 0x1716151413121110, 0x0f0e0d0c0b0a0908, 0x0706050403020100);
    std::uint32_t* const end = out + __builtin_popcountll(mask);
    __m512i packed = _mm512_maskz_compress_epi8(mask, numbers);
    do {
      const __m512i widened =
          _mm512_maskz_cvtepu8_epi32(all, _mm512_maskz_extracti32x4_epi32(0xf, packed, 0));
      _mm512_storeu_si512(out, _mm512_add_epi32(widened, _mm512_set1_epi32(static_cast<int>(base))));
      packed = _mm512_maskz_alignr_epi32(all, packed, packed, 4);
      out += 16;
    } while (out < end);
    return end;
  }

 private:
  static constexpr __mmask16 all = 0xffff;  // the forms without a mask trip g++ 12's warning of unset values

  __m512i bytes_;
};

}  // namespace

WindowIndex index_avx512(const char* text, std::uint32_t begin, std::uint32_t end, Syntax syntax,
                         std::uint32_t* separators) {
  return index_window<Block>(text, begin, end, syntax, separators);
}

}  // namespace stratfold
