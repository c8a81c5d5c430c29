// For any AArch64.
#include <arm_neon.h>

#include "table/csv/kernels/index_window.hpp"

namespace stratfold {
namespace {

class Block {
 public:
  explicit Block(const char* bytes) : bytes_(vld1q_u8_x4(reinterpret_cast<const std::uint8_t*>(bytes))) {}

  // NEON cannot gather one bit a byte, so each match keeps its bit's weight, and neighbours are added up.
  Mask equal(char byte) const {
    const uint8x16_t sums = vpaddq_u8(vpaddq_u8(weights(0, byte), weights(1, byte)),
                                      vpaddq_u8(weights(2, byte), weights(3, byte)));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
  }

 private:
  uint8x16_t weights(int quarter, char byte) const {
    return vandq_u8(vceqq_u8(bytes_.val[quarter], vdupq_n_u8(static_cast<std::uint8_t>(byte))),
                    vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)));
  }

  uint8x16x4_t bytes_;
};

}  // namespace

WindowIndex index_neon(const char* text, std::uint32_t begin, std::uint32_t end, Syntax syntax,
                       std::uint32_t* separators) {
  return index_window<Block>(text, begin, end, syntax, separators);
}

}  // namespace stratfold
