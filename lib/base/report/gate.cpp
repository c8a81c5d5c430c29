#include "base/report/gate.hpp"

#include <algorithm>

#include "base/exact/number.hpp"
#include "base/text/ascii.hpp"
#include "base/text/nearest.hpp"

namespace stratfold {
namespace {

constexpr std::size_t failures_shown = 3;

std::string short_figure(const Figure& figure, int places) {
  if (!figure.defined()) return "NA";
  std::string text = figure.decimal(places);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace

Gate::Gate(const std::vector<std::string>& requirements, const std::vector<std::string>& columns) {
  for (const std::string& text : requirements) requirements_.push_back(parse(text, columns));
}

Gate::Requirement Gate::parse(const std::string& text, const std::vector<std::string>& columns) {
  const std::size_t sign = std::min(text.find_first_of("<>"), text.size());
  const std::string_view rest = std::string_view(text).substr(std::min(sign + 1, text.size()));
  const bool or_equal = rest.starts_with('=');
  Decimal bound;
  if (parse_decimal(trim(rest.substr(or_equal)), DecimalMark::point, bound) != NumberFault::none) {
    throw UsageError(concat("--require ", quote(text), " is not a column, one of < <= > >=, and a number"),
                     {concat("write it in quotes, as in --require '", columns.back(), "<=0.5'")});
  }
  const std::string_view name = trim(std::string_view(text).substr(0, sign));
  const auto column = std::ranges::find(columns, name);
  if (column == columns.end()) {
    Cures cures{"pick one of " + some_of(columns, columns.size())};
    if (const auto question = did_you_mistype(name, columns)) cures.insert(cures.begin(), *question);
    throw UsageError(concat("--require names ", quote(name), ", which is no numeric column of the report"),
                     cures);
  }
  return {text,
          static_cast<std::size_t>(column - columns.begin()),
          text[sign] == '<',
          or_equal,
          to_big(to_number(bound)).fraction(),
          std::clamp(4 - bound.exponent, 6, 12)};
}

void Gate::check(std::span<const Figure> numbers, const std::vector<std::string>& names) {
  any_row_ = true;
  for (Requirement& requirement : requirements_) {
    const Figure& figure = numbers[requirement.column];
    if (figure.defined()) {
      const std::strong_ordering order = figure.compare(requirement.bound);
      if (std::is_eq(order) ? requirement.or_equal : std::is_lt(order) == requirement.wants_less) continue;
    }
    if (requirement.failed++ >= failures_shown) continue;
    // Rounding must not hide the difference.
    const bool differs = figure.defined() && std::is_neq(figure.compare(requirement.bound));
    int places = requirement.places;
    while (differs && places < 60 && figure.decimal(places) == Figure(requirement.bound).decimal(places))
      ++places;
    std::string& example = requirement.examples.emplace_back(short_figure(figure, places));
    if (!names.empty()) example += concat(" (", some_of(names, names.size()), ')');
  }
}

std::vector<Diagnostic> Gate::failures() const {
  std::vector<Diagnostic> all;
  for (const Requirement& requirement : requirements_) {
    if (any_row_ && requirement.failed == 0) continue;
    all.push_back(
        {concat("the requirement ", quote(requirement.text), " is not met: ",
                any_row_ ? "it is " + some_of(requirement.examples, failures_shown, requirement.failed)
                         : "the report has no rows")});
  }
  return all;
}

}  // namespace stratfold
