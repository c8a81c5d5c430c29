#include "cli/commands/split/class_options.hpp"

#include "cli/commands/common/table_options.hpp"
#include "table/columns/strata_columns.hpp"

namespace stratfold {

namespace option {

const Count bins{0, "bins", "B", "cut the first label column, a number, at B quantiles", 1};
const Switch no_strata{0, "no-strata", "no label: all rows are one class"};
const Text multi{0,
                 "multi",
                 "SEP",
                 "the label is a set of labels, between SEP or blank, or in a list",
                 ValueHint::none,
                 {"blank", "list"}};
const Switch multi_hot{0, "multi-hot", "each label column is one label of a set: 1 or 0"};

}  // namespace option

namespace {

Handle<LabelSets> declare_sets(const Arguments& arguments, TableRequest& request) {
  ColumnUse use{.columns = column_list(arguments, option::column), .if_missing = IfMissing::unlabelled};
  request.selection.empty_rows = EmptyRows::all;
  if (arguments.has(option::multi_hot)) return declare<HotLabels>(request, std::move(use));
  if (use.columns.size() > 1 || (use.columns.size() == 1 && use.columns[0].last != use.columns[0].first)) {
    throw UsageError("--multi is for one label column",
                     {"give -c one", "use --multi-hot if each column is a label"});
  }
  use.listed = true;
  request.values.set_separator = set_separator(arguments, option::multi);
  return declare<SeparatedLabels>(request, std::move(use));
}

}  // namespace

OptionGroup class_options() {
  return {"Classes", {option::column, option::bins, option::no_strata, option::multi, option::multi_hot}};
}

ClassColumns declare_classes(const Arguments& arguments, TableRequest& request) {
  arguments.at_most_one({option::no_strata, option::bins, option::multi, option::multi_hot});
  arguments.at_most_one({option::no_strata, option::column});
  arguments.exclusive(option::no_strata, {option::labels, option::labels_file});
  arguments.exclusive(option::bins, {option::labels, option::labels_file});
  arguments.exclusive(option::multi_hot, {option::labels, option::labels_file});
  if (arguments.has(option::no_strata)) return {};
  if (arguments.has(option::multi) || arguments.has(option::multi_hot))
    return {.sets = declare_sets(arguments, request)};
  request.values.text_cure = "drop --bins if the labels are names";
  return {arguments[option::bins].value_or(0),
          declare_labels(request, label_columns(arguments), arguments.has(option::bins))};
}

}  // namespace stratfold
