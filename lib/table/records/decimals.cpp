#include "table/records/decimals.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace stratfold {
namespace {

using DecimalText = std::array<char, 64>;

std::string_view write_decimal(DecimalText& text, std::int64_t units, int scale, bool is_float) {
  std::uint64_t size = units < 0 ? -static_cast<std::uint64_t>(units) : static_cast<std::uint64_t>(units);
  for (; is_float && scale > 0 && size % 10 == 0; --scale) size /= 10;
  // Room is left in front for a sign and zeros.
  char* first = text.data() + 32;
  char* end = std::to_chars(first, text.data() + text.size(), size).ptr;
  const auto exponent = static_cast<int>(end - first) - 1 - scale;
  const bool has_exponent = is_float && exponent < -4;
  const int places = has_exponent ? scale + exponent : scale;
  while (end - first <= places) *--first = '0';
  if (places > 0) {
    *std::copy(first, end - places, first - 1) = '.';
    --first;
  }
  if (has_exponent) {
    end = std::to_chars(std::copy_n("e-0", exponent > -10 ? 3 : 2, end), end + 5, -exponent).ptr;
  } else if (is_float && places == 0) {
    end = std::copy_n(".0", 2, end);
  }
  if (units < 0) *--first = '-';
  return {first, end};
}

}  // namespace

Decimals::Values Decimals::Values::from(std::size_t row) const {
  if (short_units) return {.short_units = short_units + row, .scale = scale, .are_floats = are_floats};
  return {.units = units + row, .scales = scales + row, .texts = texts, .are_floats = are_floats};
}

void Decimals::assign(const Values& values, std::size_t rows) {
  values_ = values;
  rows_ = rows;
  texts_.clear();
}

Slices Decimals::texts() const {
  if (texts_.size() == rows_) return texts_.slices();
  const auto& [short_units, scale, units, scales, own_texts, are_floats] = values_;
  DecimalText text{};
  for (std::size_t row = 0; row < rows_; ++row) {
    texts_.push_back(short_units              ? write_decimal(text, short_units[row], scale, are_floats)
                     : scales[row] == is_text ? own_texts[static_cast<std::size_t>(units[row])]
                                              : write_decimal(text, units[row], scales[row], are_floats));
  }
  texts_.pad();
  return texts_.slices();
}

std::string_view Decimals::operator[](std::size_t row) const {
  if (values_.scales && values_.scales[row] == is_text)
    return values_.texts[static_cast<std::size_t>(values_.units[row])];
  return texts()[row];
}

}  // namespace stratfold
