// What a tool asks of a table: which files, how to read them, and what each column in use is for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/text_source.hpp"
#include "lint/names.hpp"
#include "records/dialect.hpp"
#include "records/tuning.hpp"
#include "tally/label_set.hpp"
#include "text/missing.hpp"

namespace stratfold {

// A name, or the numbers from `first` to `last`, counted from 1.
struct ColumnRef {
  static constexpr std::size_t open_end = ~std::size_t{0};

  std::optional<std::string> name;
  std::size_t first = 0;
  std::size_t last = 0;
};

// The role says what a missing value does to its row.
enum class Role : std::uint8_t {
  label,      // the row takes no part
  part,       // the same; NA is always missing
  actual,     // the row takes no part, but its group exists
  predicted,  // the row is bad
  weight,     // the same; the value must be a whole number
  fold,       // the key says so, and the report decides
  group,      // no value is missing
  identity,   // the same; the values are digested instead of joining the key
};

struct ColumnUse {
  Role role;
  std::vector<ColumnRef> columns;  // none: the table's only column
  bool number = false;             // the first of the columns holds numbers, and does not join the key
};

struct TableRequest {
  std::vector<std::string> files;
  // A row's key is its text columns in this order, and its numbers come in this order too.
  std::vector<ColumnUse> uses;

  std::optional<Delimiter> delimiter;
  std::optional<bool> header;
  std::optional<bool> quotes;
  std::uint64_t skip_lines = 0;
  std::string encoding;
  bool row_names = false;
  bool ragged = false;
  bool skip_bad = false;
  Spelling spelling;  // its decimal comma holds for the number columns too
  MissingMarks missing;
  std::optional<LabelSet> labels;  // for the text columns of labels, actuals and predictions
  std::string text_cure;           // what to suggest when a number column holds words

  bool copies_rows = false;  // the table is read again, and its rows are written out
  bool adds_column = false;  // so none may be longer than the header

  Tuning tuning;

  // Listed labels are what the user means, however odd.
  LabelChecks label_checks() const { return {spelling, missing.is_default() && !labels, !labels}; }

  Decoding decoding() const {
    return {encoding, delimiter && !is_ascii(delimiter->character), copies_rows,
            std::min(tuning.chunk_bytes, Decoding().read_bytes)};
  }
};

}  // namespace stratfold
