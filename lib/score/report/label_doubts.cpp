#include "score/report/label_doubts.hpp"

#include <algorithm>

#include "base/text/ascii.hpp"
#include "base/text/spelling.hpp"

namespace stratfold {
namespace {

using RowsByLabel = std::map<std::string, std::uint64_t>;

// Such as 2,5 among ratings from 1 to 5.
bool is_half_with_comma(const std::vector<std::string_view>& parts) {
  return parts.size() == 2 && is_digits(parts[0]) && (parts[1] == "5" || parts[1] == "0");
}

std::uint64_t rows_of(const RowsByLabel& labels) {
  std::uint64_t rows = 0;
  for (const auto& label : labels) rows += label.second;
  return rows;
}

// The first label that passes the test; but one that only predictions hold is just a wrong answer, unless
// such labels fill over a tenth of the rows.
template <class Test>
const std::string* find_odd_label(const RowsByLabel& actual, const RowsByLabel& predicted, Test is_odd) {
  for (const auto& [label, rows] : actual) {
    if (is_odd(label)) return &label;
  }
  const std::string* first = nullptr;
  std::uint64_t odd_rows = 0;
  for (const auto& [label, rows] : predicted) {
    if (actual.contains(label) || !is_odd(label)) continue;
    odd_rows += rows;
    if (!first) first = &label;
  }
  return odd_rows * 10 > rows_of(predicted) ? first : nullptr;
}

// A label that is a list of other labels, or another list in a new order.
const std::string* find_label_set(const RowsByLabel& actual, const RowsByLabel& predicted, char separator) {
  const auto is_label = [&](std::string_view part) {
    return actual.contains(std::string(part)) || predicted.contains(std::string(part));
  };
  std::map<std::vector<std::string_view>, std::vector<std::string_view>> orders;
  return find_odd_label(actual, predicted, [&](const std::string& label) {
    if (label.find(separator) == std::string::npos) return false;
    std::vector<std::string_view> parts = split_at(label, separator);
    for (std::string_view& part : parts) part = trim(part);
    if (separator == ',' && is_half_with_comma(parts)) return false;
    std::vector<std::string_view> sorted = parts;
    std::sort(sorted.begin(), sorted.end());
    return std::ranges::all_of(parts, is_label) ||
           orders.emplace(std::move(sorted), parts).first->second != parts;
  });
}

std::optional<Diagnostic> doubt_sets(const RowsByLabel& actual, const RowsByLabel& predicted,
                                     Spelling spelling) {
  const auto doubt = [](const std::string& label, const std::string& separator) {
    return Diagnostic{
        concat("labels such as ", quote(label), " look like sets, but each counts as one class"),
        {pass("--multi", concat(' ', separator, " if they are"))}};
  };
  if (const std::string* label = find_odd_label(actual, predicted, is_written_list))
    return doubt(*label, "list");
  for (const char separator : {',', ';', '|', ' '}) {
    if (separator == ',' && spelling.decimal_comma) continue;
    if (const std::string* label = find_label_set(actual, predicted, separator))
      return doubt(*label, separator == ' ' ? "blank" : concat('\'', separator, '\''));
  }
  return {};
}

std::optional<Diagnostic> doubt_scores(const RowsByLabel& actual, const RowsByLabel& predicted,
                                       Spelling spelling) {
  Decimal value;
  const auto is_fraction = [&](const auto& label) {
    return spelling.parse_number(label.first, value) && value.exponent < 0;
  };
  const std::string* example = nullptr;
  std::uint64_t fractions = 0;
  for (const auto& label : predicted) {
    if (actual.contains(label.first) || !is_fraction(label)) continue;
    fractions += label.second;
    if (!example) example = &label.first;
  }
  const std::uint64_t rows = rows_of(predicted);
  const bool are_flags = std::ranges::all_of(actual, [&](const auto& label) {
    return truth_twin(spelling.with(Merging::loose).form(label.first)).has_value();
  });
  const std::uint64_t forgiven = are_flags                                  ? 0
                                 : std::ranges::any_of(actual, is_fraction) ? rows / 2
                                                                            : rows / 10;
  if (fractions <= forgiven) return {};
  return {{concat(fractions, " of ", count_of(rows, "prediction"),
                  fractions == 1 ? " is a fraction" : " are fractions", " that no actual equals, such as ",
                  quote(*example), ", so they look like scores"),
           {pass("--threshold", " T and --positive LABEL to turn them into labels"), "use -m auc"}}};
}

std::optional<Diagnostic> doubt_overlap(const RowsByLabel& actual, const RowsByLabel& predicted,
                                        Spelling /*spelling*/) {
  if (std::ranges::any_of(actual, [&](const auto& label) { return predicted.contains(label.first); }))
    return {};
  return {{concat("predictions (", quote(predicted.begin()->first), ") and actuals (",
                  quote(actual.begin()->first), ") share no label"),
           {"check the columns"}}};
}

}  // namespace

std::optional<Diagnostic> doubt_mixed_truths(const RowsByLabel& actual, const RowsByLabel& predicted,
                                             Spelling spelling) {
  std::map<std::string_view, std::string_view> actual_by_twin;
  for (const auto& [label, rows] : actual) {
    const std::optional<std::string_view> twin = truth_twin(spelling.form(label));
    if (!twin) return {};
    actual_by_twin.emplace(*twin, label);
  }
  const std::string* const odd = find_odd_label(actual, predicted, [&](const std::string& label) {
    return actual_by_twin.contains(spelling.form(label));
  });
  if (!odd) return {};
  return {{concat(quote(*odd), " and ", quote(actual_by_twin.at(spelling.form(*odd))),
                  " count as two classes, since a column mixes true and false with 1 and 0"),
           {pass("--labels", " 0,1 to merge them, also to any --partial")}}};
}

std::optional<Diagnostic> doubt_predicted_labels(const RowsByLabel& actual, const RowsByLabel& predicted,
                                                 Spelling spelling) {
  if (actual.empty() || predicted.empty()) return {};
  for (const auto look : {doubt_sets, doubt_scores, doubt_overlap}) {
    if (auto doubt = look(actual, predicted, spelling)) return doubt;
  }
  return {};
}

}  // namespace stratfold
