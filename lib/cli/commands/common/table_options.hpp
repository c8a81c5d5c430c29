// The options for reading a table, which every tool shares.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/console/console.hpp"
#include "cli/options/arguments.hpp"
#include "table/records/request.hpp"

namespace stratfold {

namespace option {

extern const Text delimiter, comment, encoding, labels_file;
extern const Switch header, no_header, row_names, quotes, no_quotes, decimal_comma, ragged, skip_bad, loose,
    words;
extern const Count skip, threads;
extern const List column, na, labels, allow;

}  // namespace option

// How the text is laid out. None of these applies to a batch input or to states.
OptionGroup dialect_options();
// --na, --loose and --words, and with `labels` also --labels and --labels-file.
OptionGroup value_options(bool labels = true);

Allowed allowed_doubts(const Arguments& arguments);

// All but the uses. `values` is what the tool does with two spellings of one value, unless --allow lifts
// that.
TableRequest table_request(const Arguments& arguments, SameValues values = SameValues::merged);

std::vector<ColumnRef> column_list(const Arguments& arguments, const Option& option);
// Exactly one column, or none if the option is absent.
std::vector<ColumnRef> one_column(const Arguments& arguments, const Text& option);
// The value of --multi, which must be given.
SetSeparator set_separator(const Arguments& arguments, const Text& option);
// The columns of -c.
std::vector<ColumnRef> label_columns(const Arguments& arguments);

// A user's text as a table's value would be read; a batch input's names are not normalised.
std::string as_value(std::string_view text, bool batch = false);
std::optional<ListedLabels> batch_labels(const Arguments& arguments);
std::optional<MissingMarks> listed_marks(const Arguments& arguments, bool batch = false);

void list_columns(const Arguments& arguments, Console& console);

}  // namespace stratfold
