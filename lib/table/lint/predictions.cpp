#include "table/lint/predictions.hpp"

#include <algorithm>
#include <set>

#include "base/text/ascii.hpp"
#include "base/text/spelling.hpp"

namespace stratfold {
namespace {

using RowsByLabel = std::map<std::string, std::uint64_t>;

// Such as 2,5 among ratings from 1 to 5.
bool is_half_with_comma(const std::vector<std::string_view>& parts) {
  return parts.size() == 2 && is_digits(parts[0]) && (parts[1] == "5" || parts[1] == "0");
}

// A label that is a list of other labels, or another list in a new order.
const std::string* find_label_set(const RowsByLabel& actual, const RowsByLabel& predicted, char separator) {
  const auto is_label = [&](std::string_view part) {
    return actual.contains(std::string(part)) || predicted.contains(std::string(part));
  };
  std::map<std::vector<std::string_view>, std::vector<std::string_view>> orders;
  for (const RowsByLabel* side : {&actual, &predicted}) {
    for (const auto& [label, rows] : *side) {
      if (label.find(separator) == std::string::npos) continue;
      std::vector<std::string_view> parts = split_at(label, separator);
      for (std::string_view& part : parts) part = trim(part);
      if (separator == ',' && is_half_with_comma(parts)) continue;
      if (std::ranges::all_of(parts, is_label)) return &label;
      std::vector<std::string_view> sorted = parts;
      std::sort(sorted.begin(), sorted.end());
      if (orders.emplace(std::move(sorted), parts).first->second != parts) return &label;
    }
  }
  return nullptr;
}

std::optional<Diagnostic> doubt_sets(const RowsByLabel& actual, const RowsByLabel& predicted,
                                     Spelling spelling) {
  for (const auto& [label, rows] : actual) {
    if (is_written_list(label)) {
      return {
          {concat("labels such as ", quote(label), " look like sets, but each counts as one class"),
           {"if they are, save them as arrays in JSON Lines, or without brackets and quotes, for --multi"}}};
    }
  }
  for (const char separator : {',', ';', '|', ' '}) {
    if (separator == ',' && spelling.decimal_comma) continue;
    if (const std::string* label = find_label_set(actual, predicted, separator)) {
      return {{concat("labels such as ", quote(*label), " look like sets, but each counts as one class"),
               {pass("--multi",
                     separator == ' ' ? " blank if they are" : concat(" '", separator, "' if they are"))}}};
    }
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
  std::uint64_t rows = 0;
  std::uint64_t fractions = 0;
  for (const auto& label : predicted) {
    rows += label.second;
    if (actual.contains(label.first) || !is_fraction(label)) continue;
    fractions += label.second;
    if (!example) example = &label.first;
  }
  if (!example || (fractions * 2 <= rows && std::ranges::any_of(actual, is_fraction))) return {};
  return {{concat(fractions, " of ", count_of(rows, "prediction"),
                  fractions == 1 ? " is a fraction" : " are fractions", " that no actual equals, such as ",
                  quote(*example), ", so they look like scores"),
           {pass("--threshold", " T and --positive LABEL to turn them into labels"), "use -m auc"}}};
}

std::optional<Diagnostic> doubt_overlap(const RowsByLabel& actual, const RowsByLabel& predicted,
                                        Spelling spelling) {
  if (std::ranges::any_of(actual, [&](const auto& label) { return predicted.contains(label.first); }))
    return {};
  std::set<std::string> forms;
  for (const auto& [label, rows] : actual) forms.insert(spelling.with(Merging::loose).form(label));
  const auto would_meet = [&](const auto& label) {
    static const std::map<std::string, std::string> twins{
        {"0", "false"}, {"1", "true"}, {"false", "0"}, {"true", "1"}};
    const std::string form = spelling.with(Merging::loose).form(label.first);
    return label.first.find(',') == std::string::npos &&
           (forms.contains(form) || (twins.contains(form) && forms.contains(twins.at(form))));
  };
  Diagnostic doubt{concat("predictions (", quote(predicted.begin()->first), ") and actuals (",
                          quote(actual.begin()->first), ") share no label"),
                   {"check the columns"}};
  if (std::ranges::any_of(predicted, would_meet))
    doubt.cures.push_back(pass("--loose", " if only spelling differs"));
  return doubt;
}

}  // namespace

std::optional<Diagnostic> doubt_predicted_labels(const RowsByLabel& actual, const RowsByLabel& predicted,
                                                 Spelling spelling) {
  if (actual.empty() || predicted.empty()) return {};
  for (const auto look : {doubt_sets, doubt_scores, doubt_overlap}) {
    if (auto doubt = look(actual, predicted, spelling)) return doubt;
  }
  return {};
}

}  // namespace stratfold
