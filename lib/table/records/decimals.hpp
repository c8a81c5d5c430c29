// Numbers that a format stores as such, and so hands over without their text.
#pragma once

#include <cstdint>
#include <string_view>

#include "table/records/chunk.hpp"

namespace stratfold {

// The decimals of one column in the rows of a batch. Each is units / 10^scale.
class Decimals {
 public:
  // The scale of a row that has a text and no number, such as a null. Its units are the index of that text.
  static constexpr std::int8_t is_text = -1;

  struct Values {
    // Either all rows have these units and this scale,
    const std::int32_t* short_units = nullptr;
    int scale = 0;
    // or each has its own of both.
    const std::int64_t* units = nullptr;
    const std::int8_t* scales = nullptr;
    Slices texts{};
    bool are_floats = false;  // they are written as by Python's repr, and not with `scale` places

    // Without the rows before this one.
    Values from(std::size_t row) const;
  };

  void assign(const Values& values, std::size_t rows);
  const Values& values() const { return values_; }

  // The raw fields. The first call that needs the text of a number writes those of all rows.
  Slices texts() const;
  std::string_view operator[](std::size_t row) const;

 private:
  Values values_;
  std::size_t rows_ = 0;
  mutable SliceBuffer texts_;
};

}  // namespace stratfold
