#include "table/records/nesting.hpp"

#include <algorithm>

#include "base/exact/number.hpp"

namespace stratfold {
namespace {

bool is_zero_or_one(std::string_view item) {
  return item == "0" || item == "1" || item == "0.0" || item == "1.0" || item == "true" || item == "false";
}

bool is_number_item(std::string_view item) {
  Decimal value;
  return parse_decimal(item, DecimalMark::point, value) == NumberFault::none;
}

bool is_container_item(std::string_view item) {
  return item.starts_with('{') || item.starts_with('[');
}

// The flag that would read all of the array, if one fits it and the use.
std::optional<Cure> whole_array_cure(std::span<const std::string_view> items, const ColumnUse& use) {
  const bool holds_classes = use.type == ColumnUse::Type::text && use.listed;
  if ((!holds_classes && !use.is_judged) || std::ranges::any_of(items, is_container_item))
    return std::nullopt;
  if (items.size() > 1 && std::ranges::all_of(items, is_zero_or_one) && holds_classes)
    return pass("--multi-hot", " if each element says whether a label is present");
  if (!items.empty() && use.is_judged && std::ranges::all_of(items, is_number_item) &&
      !std::ranges::all_of(items, is_digits)) {
    if (items.size() == 1) return std::nullopt;
    return Cure("give it to --probs if these are the classes' probabilities", "--probs");
  }
  return holds_classes ? std::optional(pass("--multi", " list if it is a set of labels")) : std::nullopt;
}

}  // namespace

Nesting nesting_of(const Field& field, const TableRequest& request) {
  if (field.use >= request.selection.uses.size()) return Nesting::ignored;
  const ColumnUse& use = request.selection.uses[field.use];
  if (use.type == ColumnUse::Type::identity) return Nesting::text;
  return use.type == ColumnUse::Type::labels && !use.spreads_array ? Nesting::labels : Nesting::refused;
}

Cures cures_for_array(const std::string& name, std::span<const std::string_view> items,
                      const ColumnUse& use) {
  Cures cures;
  if (const std::optional<Cure> whole = whole_array_cure(items, use)) cures.push_back(*whole);
  const bool holds_objects = !items.empty() && items.front().starts_with('{');
  cures.emplace_back(
      concat("name one element, as in ", printable(name, 40), holds_objects ? ".0.NAME" : ".0"));
  return cures;
}

Diagnostic diagnose_array_length(const std::string& name, std::size_t length, std::size_t first_length) {
  return {concat("the array ", quote(name), " has ", count_of(length, "element"), ", but the first one has ",
                 first_length),
          {"give every row one element for each label"}};
}

}  // namespace stratfold
