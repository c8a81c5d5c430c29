#include "cli/commands/score/compare_command.hpp"

#include "cli/commands/common/report_options.hpp"
#include "cli/commands/common/table_options.hpp"
#include "cli/commands/score/score_options.hpp"
#include "score/report/arrange.hpp"
#include "score/report/compare_report.hpp"

namespace stratfold {
namespace {

namespace scoring = option::score;

const Text level_option{0, "level", "P", "the intervals' confidence, in percent (default: 95)"};
const Count repeat_folds_option{0, "folds", "K", "the folds in each repeat of a repeated cross-validation",
                                2};
const List bundles_option{0, "keep-together", "rows that share these columns depend on each other",
                          ValueHint::column};

// An option of fold-score that allows less here.
Option narrowed(Option shared, std::string_view help) {
  shared.help = help;
  std::erase(shared.choices, "none");
  return shared;
}

Option one_average() {
  return narrowed(scoring::average, "over classes: macro, weighted, micro or samples");
}

Option gate_on_interval() {
  return narrowed(scoring::require, "exit with 3 unless every row passes, as in 'high<0'");
}

Fraction confidence_level(const Arguments& arguments) {
  const std::string text = arguments[level_option].value_or("95");
  Fraction level = share_of("--level", text);
  if (level == Fraction{0} || level == Fraction{1})
    throw UsageError(concat("--level ", quote(text), " is not possible"),
                     {"give a percentage above 0 and below 100"});
  return level;
}

Design read_design(const Arguments& arguments, const ScoreRequest& request) {
  if (request.average == Average::none)
    throw UsageError("--average none gives no single figure to compare",
                     {"use another average", pass("--positive", " LABEL in its place")});
  const bool folded = arguments.has(scoring::fold);
  if (folded) {
    arguments.refuse({bundles_option}, "has no test beside -f",
                     {"drop it if the folds keep the groups whole", "drop -f"});
  } else {
    arguments.refuse({repeat_folds_option}, "is for a cross-validation",
                     {"name the column of its folds with -f"});
  }
  const Dependence dependence = folded                          ? Dependence::folds
                                : arguments.has(bundles_option) ? Dependence::bundles
                                                                : Dependence::none;
  Design design{{}, confidence_level(arguments), arguments[repeat_folds_option]};
  for (const Metric* metric : request.metrics)
    design.tests.push_back(choose_test(*metric, request, dependence));
  return design;
}

ReportStyle comparison_style(const Arguments& arguments) {
  const ReportStyle style = report_style(arguments, Format::tsv);
  if (style.digits > most_logarithm_digits)
    throw UsageError(concat("--digits ", style.digits, " is not possible"),
                     {concat("give a whole number from 0 to ", most_logarithm_digits)});
  return style;
}

}  // namespace

std::vector<OptionGroup> compare_options() {
  return {{"Columns", {scoring::pred, scoring::actual, scoring::probs, scoring::multi}},
          pred_file_options(),
          {"Metrics (default: mae)",
           {scoring::metrics, one_average(), scoring::positive, scoring::threshold, scoring::quantile,
            scoring::missing_wrong}},
          {"Tests", {scoring::fold, repeat_folds_option, bundles_option, level_option}},
          {"Groups and checks", {scoring::group_by, scoring::query, gate_on_interval()}},
          value_options(),
          dialect_options(),
          {"Output",
           {narrowed(option::tsv, "tab-separated, with a header (default)"),
            narrowed(option::plain, "bare numbers: diff, low, high and p"), option::json,
            narrowed(option::pretty, "aligned"), option::no_header_out,
            narrowed(option::digits, "decimal places, 0 to 12 (default: 4)")}}};
}

std::vector<Option> common_compare_options() {
  return {scoring::pred,    scoring::actual, scoring::pred_file, scoring::on,
          scoring::metrics, one_average(),   scoring::positive,  scoring::fold,
          bundles_option,   level_option,    scoring::group_by,  gate_on_interval()};
}

std::vector<Option> absent_compare_options() {
  return {scoring::weight,     scoring::confusion, scoring::per_fold,
          scoring::unweighted, scoring::spread,    option::exact};
}

ExitStatus run_comparison(const Arguments& arguments, Console& console) {
  ScoreRequest request = score_request(arguments, {"mae"});
  if (arguments.has(scoring::fold)) request.folding = Folding::unweighted;
  const ReportStyle style = comparison_style(arguments);
  TableRequest reading = table_request(arguments);
  complete_request(request, reading, true);
  const Design design = read_design(arguments, request);
  Gate gate(arguments[scoring::require], numeric_comparison_columns());

  if (!may_be_several_models(arguments)) {
    throw UsageError("a comparison needs two or more models",
                     {"list their columns in -p, the base first", "give --pred-file once for each"});
  }
  reading.text_cure = "compare labels with -m accuracy";
  const ScoreUses uses = declare_score_columns(arguments, request, reading);
  std::optional<Handle<IdentityColumn>> bundles;
  if (arguments.has(bundles_option)) {
    bundles = declare<IdentityColumn>(reading, {.columns = column_list(arguments, bundles_option),
                                                .or_joined = !reading.joined_files.empty()});
  }

  Table table(std::move(reading), console);
  PairedPass pass(table, uses, bundles, request, design, console);
  const Groups groups = arrange_scores(pass.scores(), request, table.request().label_checks(), console);
  report_comparisons(pass, groups, request, design, style, gate, console.out(), console);
  return close_gate(gate, console);
}

}  // namespace stratfold
