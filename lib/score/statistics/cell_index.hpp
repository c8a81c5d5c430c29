// Numbers the keys that one thread meets, so that its cells can sit in an array.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/tally/interner.hpp"
#include "score/statistics/statistic.hpp"

namespace stratfold {

class CellIndex {
 public:
  // In a KeyField::number, for NA.
  static constexpr std::uint32_t no_number = ~std::uint32_t{0};

  // The ids after the segment are those of the schema's fields, in order.
  std::uint32_t find(std::uint32_t segment, std::uint32_t first, std::uint32_t second = 0,
                     std::uint32_t third = 0) {
    large_ |= (segment | first | second) >> few_bits | third;
    if (large_ != 0) return find_by_hash(segment, first, second, third);
    std::uint16_t& known = few_[((segment << few_bits | first) << few_bits) | second];
    if (known == 0) [[unlikely]]
      known = static_cast<std::uint16_t>(look_up(segment, first, second, 0) + 1);
    return known - 1U;
  }

  // In the order of the ids. The index can find nothing afterwards.
  StringList take_keys(const KeySchema& schema, const IdNames& names);

 private:
  static constexpr unsigned few_bits = 4;
  static constexpr std::size_t few_size = 1 << 3 * few_bits;
  // In large_, until the array few_ is made. With thousands of models, most never have the rows to repay it.
  static constexpr std::uint64_t too_early = std::uint64_t{1} << 32;

  std::uint32_t find_by_hash(std::uint32_t segment, std::uint32_t first, std::uint32_t second,
                             std::uint32_t third) {
    if (large_ == too_early && ++early_rows_ == few_size) [[unlikely]] {
      few_.resize(few_size);
      large_ = 0;
    }
    return look_up(segment, first, second, third);
  }

  std::uint32_t look_up(std::uint32_t segment, std::uint32_t first, std::uint32_t second,
                        std::uint32_t third) {
    return ids_.find(std::uint64_t{segment} << 32 | first, std::uint64_t{second} << 32 | third, [&] {
      keys_.push_back({segment, first, second, third});
      return next_id(keys_.size() - 1);
    });
  }

  // While all the ids of all keys are below 16, as with a few classes and groups, a key is found without
  // hashing: this array has 1 + its number, or 0.
  std::vector<std::uint16_t> few_;
  std::uint64_t large_ = too_early;
  std::size_t early_rows_ = 0;
  Interner ids_;
  std::vector<std::array<std::uint32_t, 4>> keys_;
};

}  // namespace stratfold
