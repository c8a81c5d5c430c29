// For any little-endian CPU, eight bytes at a time.
#include <cstring>

#include "table/csv/kernels/index_window.hpp"

namespace stratfold {
namespace {

class PortableBlock {
 public:
  explicit PortableBlock(const char* bytes) : bytes_(bytes) {}

  Mask equal(char byte) const {
    constexpr Mask low_bits = 0x7f7f7f7f7f7f7f7f;
    Mask mask = 0;
    for (unsigned at = 0; at < block_bytes; at += 8) {
      Mask word = 0;
      std::memcpy(&word, bytes_ + at, sizeof word);
      word ^= Mask{0x0101010101010101} * static_cast<unsigned char>(byte);
      const Mask zero_bytes = ~(((word & low_bits) + low_bits) | word | low_bits);  // their top bits
      mask |= (zero_bytes * 0x0002040810204081 >> 56) << at;  // the product gathers them in its top byte
    }
    return mask;
  }

 private:
  const char* bytes_;
};

}  // namespace

WindowIndex index_portable(const char* text, std::uint32_t begin, std::uint32_t end, Syntax syntax,
                           std::uint32_t* separators) {
  return index_window<PortableBlock>(text, begin, end, syntax, separators);
}

}  // namespace stratfold
