// Numbers the keys that one thread meets, so that its cells can sit in an array.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "stats/statistic.hpp"
#include "tally/interner.hpp"

namespace stratfold {

class CellIndex {
 public:
  // In a KeyField::number, for NA.
  static constexpr std::uint32_t no_number = ~std::uint32_t{0};

  // The ids after the block are those of the schema's fields, in order.
  std::uint32_t find(std::uint32_t block, std::uint32_t first, std::uint32_t second = 0,
                     std::uint32_t third = 0) {
    return ids_.find(std::uint64_t{block} << 32 | first, std::uint64_t{second} << 32 | third, [&] {
      keys_.push_back({block, first, second, third});
      return next_id(keys_.size() - 1);
    });
  }
  std::size_t size() const { return keys_.size(); }

  // In the order of the ids. The index can find nothing afterwards.
  StringList take_keys(const KeySchema& schema, const IdNames& names);

 private:
  Interner ids_;
  std::vector<std::array<std::uint32_t, 4>> keys_;
};

}  // namespace stratfold
