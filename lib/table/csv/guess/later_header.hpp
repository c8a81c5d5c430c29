// Recognises a header among the data rows, where cat leaves one.
#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/ascii.hpp"
#include "table/csv/guess/sample.hpp"

namespace stratfold {

class LaterHeader {
 public:
  enum class Kind : std::uint8_t {
    none,
    repeated,
    reordered  // the same names in another order, so the rows below it have other columns
  };

  explicit LaterHeader(const Layout& layout);

  Kind kind_of(std::string_view record) const;
  // Whether this is an ASCII letter or digit that the header lacks, so that no record with it is one.
  bool rules_out(char c) const {
    return is_alphanumeric(c) && !letters_[static_cast<unsigned char>(to_lower(c))];
  }

 private:
  const Layout* layout_;
  // Of the header's ASCII letters and digits, whatever their order.
  std::bitset<256> letters_;
  std::size_t letter_sum_ = 0;
};

// The values of a text column that may come from a later header, case-folded and sorted. Rows that hold one
// are slow to read, so the name of a column not in use is left out if the sample has it as a value, as a
// label beside class probabilities is.
std::vector<std::string> find_header_signs(const Layout& layout, const Sample& sample);

}  // namespace stratfold
