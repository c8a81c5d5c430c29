#include "cli/commands/score/column_options.hpp"

#include <algorithm>

#include "base/text/unicode.hpp"
#include "cli/commands/common/table_options.hpp"
#include "cli/commands/score/score_options.hpp"
#include "score/pairing/model_join.hpp"

namespace stratfold {
namespace {

namespace scoring = option::score;

bool is_one_column(const std::vector<ColumnRef>& columns) {
  return columns.size() == 1 && columns.front().first == columns.front().last;
}

bool has_no_ranges(const std::vector<ColumnRef>& columns) {
  return std::ranges::all_of(columns, [](const ColumnRef& column) { return column.first == column.last; });
}

bool names_predictions(const Arguments& arguments) {
  return arguments.has(scoring::pred) || arguments.has(scoring::probs) || arguments.has(scoring::bounds);
}

PredictionSources models_in_rows(const Arguments& arguments) {
  arguments.exclusive(scoring::pred_file, {scoring::model, scoring::base});
  const bool has_base = arguments.has(scoring::base);
  if (!arguments.has(scoring::model) || !arguments.has(scoring::on) ||
      !(has_base || arguments.has(scoring::rank))) {
    if (arguments.has(scoring::rank))
      throw UsageError("--model needs --on", {"name the columns that pair the models' rows"});
    throw UsageError(
        "--model, --base and --on need each other",
        {"name the column of models, the model to compare with, and the columns that pair their rows"});
  }
  arguments.refuse({scoring::pred_on}, "is for a file of predictions", {"drop it"});
  PredictionSources sources{.keys = column_list(arguments, scoring::on),
                            .model_column = one_column(arguments, scoring::model)};
  if (has_base) sources.leading_models = {as_value(*arguments[scoring::base])};
  return sources;
}

PredictionSources files_as_models(const Arguments& arguments) {
  arguments.refuse({scoring::base}, "is for --model, and of FILEs the first is the base",
                   {"put that FILE first"});
  arguments.refuse({scoring::pred_on}, "is for a file of predictions", {"drop it"});
  PredictionSources sources{.keys = column_list(arguments, scoring::on),
                            .model_column = {{.name = std::string(file_column_name), .or_file = true}}};
  for (const std::string& file : arguments.files()) sources.leading_models.push_back(to_nfc(file));
  return sources;
}

PredictionSources models_in_files(const Arguments& arguments, const ScoreRequest& request) {
  PredictionSources sources{.files = arguments[scoring::pred_file]};
  if (sources.files.empty()) {
    arguments.refuse({scoring::on, scoring::pred_on}, "matches the rows of two models or files",
                     {pass("--pred-file", " FILE"), pass("--model", " COL and --base NAME"), "drop it"});
    return sources;
  }
  sources.first_file_gives_rows = request.prediction == Prediction::grade && arguments.files().empty();
  sources.columns_are_inherited = !names_predictions(arguments);
  if (arguments[option::labels_file] == "-" && std::ranges::count(sources.files, "-") > 0)
    throw UsageError("standard input cannot hold both the labels and the predictions",
                     {"put one of them in a file"});
  if (!arguments.has(scoring::on))
    arguments.refuse({scoring::pred_on}, "needs the key's name among the actuals too",
                     {pass("--on", " LIST")});
  sources.keys = column_list(arguments, scoring::on);
  sources.keys_in_files =
      column_list(arguments, arguments.has(scoring::pred_on) ? scoring::pred_on : scoring::on);
  if (sources.keys.size() != sources.keys_in_files.size() && has_no_ranges(sources.keys) &&
      has_no_ranges(sources.keys_in_files))
    throw UsageError("--on and --pred-on name different numbers of columns",
                     {"list the same key columns in both"});
  return sources;
}

// Whether each is known to be one column. A single name may be an array, which stands for its elements.
bool is_plain_list(const std::vector<ColumnRef>& columns) {
  return columns.size() > 1 && has_no_ranges(columns);
}

std::vector<ColumnRef> actual_columns(const Arguments& arguments) {
  return arguments.has(scoring::multi_hot) ? column_list(arguments, scoring::actual)
                                           : one_column(arguments, scoring::actual);
}

std::vector<ColumnRef> predicted_columns(const Arguments& arguments, const ScoreRequest& request,
                                         const PredictionSources& sources) {
  if (arguments.has(scoring::bounds)) {
    std::vector<ColumnRef> columns = column_list(arguments, scoring::bounds);
    if (columns.size() != 2 && has_no_ranges(columns)) {
      throw UsageError(concat("--bounds names ", count_of(columns.size(), "column")),
                       {"give it the low bound and the high one",
                        pass("--pred-file", " FILE for each of several models")});
    }
    return columns;
  }
  if (arguments.has(scoring::probs)) {
    std::vector<ColumnRef> columns = column_list(arguments, scoring::probs);
    if (request.labels && request.labels->labels().size() != columns.size() && is_plain_list(columns))
      throw UsageError("--probs and the labels differ in number",
                       {"list one label for each column, in the same order"});
    return columns;
  }
  std::vector<ColumnRef> actual = actual_columns(arguments);
  if (!arguments.has(scoring::pred)) return actual;
  std::vector<ColumnRef> columns = column_list(arguments, scoring::pred);
  if (request.prediction == Prediction::multi_hot) {
    if (is_plain_list(actual) && is_plain_list(columns) && actual.size() != columns.size()) {
      throw UsageError(
          concat("-a lists ", actual.size(), " columns, but -p ", columns.size()),
          {"give each one column for each label", pass("--pred-file", " FILE for each of several models")});
    }
  } else if (sources.files.size() > 1 && !is_one_column(columns)) {
    throw UsageError("with several --pred-file, each file is one model", {"give -p one column"});
  } else if (!sources.model_column.empty() && !is_one_column(columns)) {
    throw UsageError("under --model, the rows say which model they are of", {"give -p one column"});
  }
  return columns;
}

// Only a file of predictions may do without their names, where each file has one column.
void require_columns(const Arguments& arguments, const ScoreRequest& request) {
  const bool has_actual = arguments.has(scoring::actual);
  if (request.prediction == Prediction::multi_hot && !has_actual)
    throw UsageError("--multi-hot needs the columns of the labels", {"list them in -a"});
  if (request.prediction == Prediction::bounds && !arguments.has(scoring::bounds)) {
    throw UsageError(concat(request.metrics.front()->name, " needs a prediction interval"),
                     {pass("--bounds", " LO,HI in place of -p")});
  }
  if (arguments.has(scoring::pred_file)) return;
  if (!names_predictions(arguments)) {
    throw UsageError(
        has_actual || request.prediction == Prediction::grade ? "a table needs --pred"
                                                              : "a table needs both --pred and --actual",
        {"name the columns", pass("--pred-file", " FILE if the predictions are in another file")});
  }
  if (!has_actual && request.prediction != Prediction::grade)
    throw UsageError("a table needs --actual beside its predictions",
                     {"name the true values with -a", graded_cure});
}

ScoredTable table_with(PredictionSources sources, const Arguments& arguments, const ScoreRequest& request,
                       TableRequest reading) {
  require_columns(arguments, request);
  if (!arguments.has(scoring::fold))
    arguments.refuse({scoring::per_fold, scoring::unweighted, scoring::spread}, "needs folds",
                     {"name their column with -f"});
  const ScoreColumns columns{column_list(arguments, scoring::group_by),
                             one_column(arguments, scoring::fold),
                             one_column(arguments, scoring::weight),
                             column_list(arguments, scoring::cluster),
                             actual_columns(arguments),
                             predicted_columns(arguments, request, sources)};
  if (!is_one_column(columns.groups))
    arguments.refuse({scoring::query}, "picks groups by one column", {"name it with -g"});
  if (request.prediction == Prediction::grade)
    reading.values.text_cure = "name the label that counts as 1 with --positive";
  if (arguments.has(scoring::multi)) {
    reading.values.set_separator = set_separator(arguments, scoring::multi);
    reading.selection.empty_rows = EmptyRows::all;
  }
  ScoredTable table = declare_scores(std::move(reading), std::move(sources), columns, request);
  table.uses.is_gated = arguments.has(scoring::require);
  return table;
}

ScoredTable table_of_models(const Arguments& arguments, const ScoreRequest& request, TableRequest reading) {
  const bool has_pred = arguments.has(scoring::pred);
  const bool has_one_pred = has_pred && is_one_column(column_list(arguments, scoring::pred));
  if (has_one_pred && arguments.has(scoring::on) && arguments.files().size() > 1 &&
      !arguments.has(scoring::model) && !arguments.has(scoring::pred_file)) {
    reading.selection.files_may_differ = true;
    return table_with(files_as_models(arguments), arguments, request, std::move(reading));
  }
  if (arguments.has(scoring::model) || arguments.has(scoring::base))
    return table_with(models_in_rows(arguments), arguments, request, std::move(reading));
  if (arguments[scoring::pred_file].size() > 1 ||
      (has_pred && !has_one_pred && !arguments.has(scoring::multi_hot)))
    return scored_table(arguments, request, std::move(reading));

  const bool has_many_columns =
      arguments.has(scoring::multi_hot) || arguments.has(scoring::probs) || arguments.has(scoring::bounds);
  Cures cures{
      has_many_columns ? "name their column with --model" : "list their columns in -p, the base first",
      "give --pred-file once for each"};
  if (has_one_pred && !arguments.has(scoring::pred_file)) {
    if (arguments.files().size() > 1)
      cures.front() = pass("--on", " with a key column if each FILE is a model");
    if (const std::optional<Cure> cure = cure_for_lone_folder(arguments.files()))
      cures = {*cure, cures.front()};
  }
  throw UsageError("a comparison needs two or more models", cures);
}

}  // namespace

ScoredTable scored_table(const Arguments& arguments, const ScoreRequest& request, TableRequest reading) {
  return table_with(models_in_files(arguments, request), arguments, request, std::move(reading));
}

ScoredTable compared_table(const Arguments& arguments, const ScoreRequest& request, TableRequest reading) {
  ScoredTable table = table_of_models(arguments, request, std::move(reading));
  table.uses.is_compared = true;
  return table;
}

}  // namespace stratfold
