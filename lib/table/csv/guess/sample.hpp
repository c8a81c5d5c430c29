// The first rows of a file, parsed, from which its layout is worked out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "table/csv/record_parser.hpp"
#include "table/records/layout.hpp"

namespace stratfold {

struct SampleRow {
  std::vector<std::string> values;  // in UTF-8 where the encoding allows
  std::size_t begin = 0;
  std::size_t text_end = 0;
  std::size_t next = 0;  // after the line end

  std::size_t filled() const;
  // As in a header from pandas or R, which leave the column of row names unnamed.
  bool lacks_only_first() const;
};

struct Sample {
  std::vector<SampleRow> rows;  // without blank lines and rows of bare delimiters
  std::optional<Record> fault;  // the record that ended the sample early

  // `whole` says that the text is all there is; otherwise its last record is left out.
  Sample(std::string_view text, bool whole, const Dialect& dialect);
  // Of the layout's head.
  explicit Sample(const Layout& layout) : Sample(layout.head, layout.head_is_whole, layout.dialect) {}

  // The commonest number of fields; of equals, the one seen first.
  std::size_t usual_width() const;
  std::size_t greatest_width() const;
  // The median number of fields that are not empty.
  std::size_t usual_filled() const;
  // Whether the row is a header over an unnamed column of row numbers.
  bool heads_row_numbers(std::size_t row) const;
  // Whether the row differs from those below it as a header would.
  bool looks_like_header(std::size_t row) const;
};

}  // namespace stratfold
