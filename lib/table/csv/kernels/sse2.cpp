// For any x86-64.
#include <emmintrin.h>

#include "table/csv/kernels/index_window.hpp"

namespace stratfold {
namespace {

class Sse2Block {
 public:
  explicit Sse2Block(const char* bytes) : bytes_(reinterpret_cast<const __m128i*>(bytes)) {}

  Mask equal(char byte) const {
    return equal(0, byte) | equal(1, byte) << 16 | equal(2, byte) << 32 | equal(3, byte) << 48;
  }

 private:
  Mask equal(int quarter, char byte) const {
    return static_cast<unsigned>(
        _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128(bytes_ + quarter), _mm_set1_epi8(byte))));
  }

  const __m128i* bytes_;
};

}  // namespace

WindowIndex index_sse2(const char* text, std::uint32_t begin, std::uint32_t end, Syntax syntax,
                       std::uint32_t* separators) {
  return index_window<Sse2Block>(text, begin, end, syntax, separators);
}

}  // namespace stratfold
