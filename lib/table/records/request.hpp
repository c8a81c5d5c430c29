// What a tool asks of a table: which files, how to read them, and what each column in use is for.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/io/text_source.hpp"
#include "base/tally/listed_labels.hpp"
#include "base/text/missing.hpp"
#include "table/records/dialect.hpp"
#include "table/records/tuning.hpp"

namespace stratfold {

// A name, or the numbers from `first` to `last`, counted from 1.
struct ColumnRef {
  static constexpr std::size_t open_end = ~std::size_t{0};

  std::optional<std::string> name;
  std::size_t first = 0;
  std::size_t last = 0;
  bool or_file = false;  // it is @file, which stands for the row's FILE if no column has that name
};

// What a missing value does to its row.
enum class IfMissing : std::uint8_t {
  unlabelled,  // it is sound, but takes no part: a label
  idle,        // it is in no part: a part or a time
  unknown,     // it takes no part, but its key exists: an actual
  bad,         // a prediction or a weight
  keep,        // nothing, and the value says that it is missing: a fold
  never,       // no value is missing: a group
};

class Column;
struct TableRequest;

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
  std::size_t file = 0;        // 0 for the table's own files, or 1 + an index into joined_files
  bool or_joined = false;      // a name that its own files lack is looked for in the first joined one
  bool inherited = false;      // its columns were given for another file
  bool spreads_array = false;  // one member that holds arrays stands for its elements
  bool by_model = false;       // under model_column, it has its columns once for each model
  bool may_be_absent = false;  // a member that no row has is missing, and no error
  Cures name_cures = {};       // for a name that is not there, or that is needed and not given
  Cures foreign_cures = {};    // for a value that is not among the labels

  // The table sets these.
  bool is_join_key = false;
  bool is_prediction = false;                    // it was declared for a joined file
  std::optional<std::size_t> array_length = {};  // of the first array that it spreads

  Type type = Type::other;
  bool column_each = false;  // else one Column reads them all
  std::function<std::unique_ptr<Column>(const TableRequest&, const ColumnUse&)> make = {};
};

struct TableRequest {
  std::vector<std::string> files;
  std::vector<ColumnUse> uses;

  // Files whose rows are matched with the table's: by these keys, or else by position.
  std::vector<std::string> joined_files;
  std::vector<ColumnRef> join_keys;
  std::vector<ColumnRef> joined_keys;  // as the joined files call them
  // The first joined file is the table too, and `files` is not read.
  bool first_joined_supplies_rows = false;
  // In place of joined files: each value of this column is a model. The base's rows are the table, and those
  // of each other model are joined to them by join_keys.
  std::vector<ColumnRef> model_column;
  std::string base_model;

  // The table sets these.
  bool seeks_members = false;  // all the rows are being searched for late_members
  std::vector<std::string>
      late_members;                 // names that a joined file might have, but some row of the table has
  std::optional<Delimiter> beside;  // in the request for a joined file: the delimiter of the table's own

  std::optional<Delimiter> delimiter;
  std::optional<bool> header;
  std::optional<bool> quotes;
  std::uint64_t skip_lines = 0;
  std::string comment;
  std::string encoding;
  bool row_names = false;
  bool ragged = false;
  bool skip_bad = false;
  Spelling spelling;  // its decimal comma holds for the number columns too
  MissingMarks missing;
  std::optional<ListedLabels> labels;  // for the uses that are listed
  std::string text_cure;               // what to suggest when a number column holds words

  bool files_may_differ = false;  // they need share only the columns in use, found by name in each
  bool is_shard = false;          // a member that no row has is missing, and no error
  bool feeds_split = false;    // its classes are counted for a split, and so are read as a split reads them
  bool numbers_rows = false;   // for Rows::number; each chunk is then scanned twice
  bool compares_rows = false;  // all their values are read, and compared by name
  bool rereads = false;        // there may be more passes, so a pipe is copied to a file

  bool copies_rows = false;              // the table is read again, and its rows are written out
  std::vector<std::string> new_columns;  // to be added, so no row may have one, or be longer than the header
  bool rows_stand_alone = false;         // the digest of a whole row must not depend on any other row
  bool empty_rows_count = false;         // a row of bare delimiters is one, and so is a blank line in a list
  bool blank_lines_count = false;        // only the latter
  std::optional<SetSeparator> set_separator;

  Tuning tuning;

  Dialect dialect(const Delimiter& between) const { return dialect(between, quotes); }
  Dialect dialect(const Delimiter& between, std::optional<bool> with_quotes) const {
    Dialect result = Dialect::of(between, with_quotes);
    result.comment = comment;
    return result;
  }
  bool is_read_again() const { return rereads || copies_rows; }
  bool keeps_blank_lines() const { return empty_rows_count || blank_lines_count; }
  LabelChecks label_checks() const {
    const bool of_files = std::ranges::any_of(uses, [](const ColumnUse& use) {
      return use.listed && std::ranges::any_of(use.columns, &ColumnRef::or_file);
    });
    return {spelling, labels.has_value(), of_files, missing.is_default()};
  }

  Decoding decoding() const {
    return {encoding, delimiter && !is_ascii(delimiter->character), copies_rows,
            std::min(tuning.chunk_bytes, Decoding().read_bytes)};
  }
};

}  // namespace stratfold
