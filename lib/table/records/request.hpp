// What a tool asks of a table: which files, how to read them, and what each column in use is for. A table
// never changes its request.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/io/text_source.hpp"
#include "base/tally/listed_labels.hpp"
#include "base/text/missing.hpp"
#include "table/records/dialect.hpp"
#include "table/records/tuning.hpp"

namespace stratfold {

// What the user says of the text of the files. Whatever is left open is guessed from each file's head.
struct InputOptions {
  std::optional<Delimiter> delimiter;
  std::optional<bool> header;
  std::optional<bool> quotes;
  std::uint64_t skip_lines = 0;
  std::string comment;
  std::string encoding;
  bool row_names = false;
  bool ragged = false;
  bool skip_bad = false;
  Tuning tuning;

  Dialect dialect(const Delimiter& between) const { return dialect(between, quotes); }
  Dialect dialect(const Delimiter& between, std::optional<bool> with_quotes) const {
    Dialect result = Dialect::of(between, with_quotes);
    result.comment = comment;
    return result;
  }
};

// What the user says of the values. This is all that a typed column needs.
struct ValueOptions {
  Spelling spelling;  // its decimal comma holds for the number columns too
  MissingMarks missing;
  std::optional<ListedLabels> labels;  // for the uses that are listed
  std::optional<SetSeparator> set_separator;
  std::string text_cure;  // what to suggest when a number column holds words
};

// A name, or the numbers from `first` to `last`, counted from 1.
struct ColumnRef {
  static constexpr std::size_t open_end = ~std::size_t{0};

  std::optional<std::string> name;
  std::size_t first = 0;
  std::size_t last = 0;
  bool or_file = false;    // it is @file, which stands for the row's FILE if no column has that name
  bool or_folder = false;  // some file of the table has a folder name=value for it

  bool may_be_constant() const { return or_file || or_folder; }
};

// What a missing value does to its row.
enum class IfMissing : std::uint8_t {
  unlabelled,  // it is sound, but takes no part: a label
  idle,        // it is in no part: a part or a time
  unknown,     // it takes no part, but its key exists: an actual
  bad,         // a weight
  keep,        // nothing, and the value says that it is missing: a fold
  never,       // no value is missing: a group
};

class Column;
struct Layout;

// Some columns and what they are for. Add one to a request with declare(), which fills in its type.
struct ColumnUse {
  enum class Take : std::uint8_t { all, first, rest, none };
  enum class Type : std::uint8_t { text, number, identity, labels, time, other };

  std::vector<ColumnRef> columns;  // none: the table's only column
  IfMissing if_missing = IfMissing::never;
  std::string_view noun = "label";  // for messages
  std::string_view flag = "-c";     // the same
  Cures missing_cures = {};         // for IfMissing::bad
  Take take = Take::all;            // of the columns, once ranges are spelt out
  bool in_key = false;              // text columns that are so make up the row's key, in order
  bool listed = false;              // its values must be among the request's labels, if it has any
  bool is_part = false;             // NA is always missing, and the column is no part of any identity
  bool is_judged =
      false;  // it holds answers: a rare odd one is just wrong, and to skip one flatters the result
  bool is_optional = false;    // a name that the table lacks stays unbound, and is no error
  bool spreads_array = false;  // one member that holds arrays stands for its elements
  bool may_be_absent = false;  // a member that no row has is missing, and no error
  bool refuses_file_name = false;
  Cures name_cures = {};     // for a name that is not there, or that is needed and not given
  Cures foreign_cures = {};  // for a value that is not among the labels

  // The columns were chosen for another table, which has this delimiter, and may not suit this one.
  std::optional<Delimiter> meant_for = {};
  // The names have been looked for in this other table, which a message about an unknown one mentions.
  const Layout* looked_in = nullptr;

  Type type = Type::other;
  bool column_each = false;  // else one Column reads them all
  std::function<std::unique_ptr<Column>(const ValueOptions&, const ColumnUse&)> make = {};
};

// What becomes of a line with no values.
enum class EmptyRows : std::uint8_t {
  dropped,
  seen,         // a blank line in a list is no row, but stands in its batch
  blank_lines,  // a blank line in a list is a row
  all,          // so is a row of bare delimiters
};

// The columns and rows that a tool wants.
struct Selection {
  std::vector<ColumnUse> uses;
  EmptyRows empty_rows = EmptyRows::dropped;

  bool may_be_list = false;  // a file of one column stands for the one column in use, whatever it is called
  bool files_may_differ = false;  // they need share only the columns in use, found by name in each
  bool is_shard = false;          // a member that no row has is missing, and no error
  bool feeds_split = false;    // its classes are counted for a split, and so are read as a split reads them
  bool numbers_rows = false;   // for Rows::number; each chunk is then scanned twice
  bool compares_rows = false;  // all the fields of each row are asked for
  bool rows_stand_alone = false;  // the digest of a whole row must not depend on any other row
  bool rereads = false;           // there may be more passes, so a pipe is copied to a file

  bool keeps_blank_lines() const { return empty_rows >= EmptyRows::blank_lines; }
};

// For a table that is read again to have its rows written out.
struct Copying {
  std::vector<std::string> new_columns;          // to be added, so no row may have one
  std::vector<std::string> folder_columns = {};  // to be added before them, to the rows that lack them
};

struct TableRequest {
  std::vector<std::string> files;  // or folders; none: standard input
  InputOptions input;
  ValueOptions values;
  Selection selection;
  std::optional<Copying> copying;

  bool is_read_again() const { return selection.rereads || copying; }
  // If so, no row may be longer than the header.
  bool adds_fields() const { return !new_columns().empty() || (copying && !copying->folder_columns.empty()); }
  std::span<const std::string> new_columns() const {
    return copying ? std::span(copying->new_columns) : std::span<const std::string>();
  }

  LabelChecks label_checks() const { return label_checks(values.spelling); }
  // For a caller that knows which spelling applies, since a decimal comma does not hold in every format.
  LabelChecks label_checks(const Spelling& spelling) const {
    const bool of_files = std::ranges::any_of(selection.uses, [](const ColumnUse& use) {
      return use.listed && std::ranges::any_of(use.columns, &ColumnRef::or_file);
    });
    return {spelling, values.labels.has_value(), of_files, values.missing.is_default()};
  }

  Decoding decoding() const {
    return {input.encoding, copying.has_value(), std::min(input.tuning.chunk_bytes, Decoding().read_bytes)};
  }
};

}  // namespace stratfold
