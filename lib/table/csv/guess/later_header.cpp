#include "table/csv/guess/later_header.hpp"

#include <algorithm>
#include <set>

#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

bool can_recur(const Layout& layout) {
  return layout.has_header && layout.names.size() > 1;
}

unsigned char letter_code(char c) {
  return static_cast<unsigned char>(to_lower(c));
}

std::vector<std::string> folded_and_sorted(std::vector<std::string> names) {
  for (std::string& name : names) name = fold_case(name);
  std::sort(names.begin(), names.end());
  return names;
}

// Under a header such as 0,1 or a,b, the same values in another order are likely to be data.
bool moves_a_word(const std::vector<std::string>& values, const std::vector<std::string>& names) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    const bool is_word = names[i].size() > 1 && names[i].find_first_not_of("0123456789.-") != names[i].npos;
    if (is_word && fold_case(values[i]) != fold_case(names[i])) return true;
  }
  return false;
}

}  // namespace

LaterHeader::LaterHeader(const Layout& layout) : layout_(&layout) {
  for (const char c : layout.header_text) {
    if (!is_alphanumeric(c)) continue;
    letters_.set(letter_code(c));
    letter_sum_ += letter_code(c);
  }
}

LaterHeader::Kind LaterHeader::kind_of(std::string_view record) const {
  if (!can_recur(*layout_)) return Kind::none;
  // Nearly every row differs from the header within a few letters.
  std::size_t sum = 0;
  for (const char c : record) {
    if (!is_alphanumeric(c)) continue;
    sum += letter_code(c);
    if (!letters_[letter_code(c)] || sum > letter_sum_) return Kind::none;
  }
  if (sum != letter_sum_) return Kind::none;

  if (record.starts_with(utf8_bom)) record.remove_prefix(utf8_bom.size());
  if (record == layout_->header_text) return Kind::repeated;
  const Sample parsed(record, true, layout_->dialect);
  if (parsed.rows.empty()) return Kind::none;
  const std::vector<std::string>& values = parsed.rows.front().values;
  const std::vector<std::string>& names = layout_->names;
  if (same_names(values, names)) return Kind::repeated;
  const bool reordered = values.size() == names.size() && moves_a_word(values, names) &&
                         folded_and_sorted(values) == folded_and_sorted(names);
  return reordered ? Kind::reordered : Kind::none;
}

std::vector<std::string> find_header_signs(const Layout& layout, const Sample& sample) {
  if (!can_recur(layout)) return {};
  const std::vector<std::string> names = folded_and_sorted(layout.names);
  std::set<std::string> signs(names.begin(), names.end());
  for (const SampleRow& row : sample.rows) {
    const auto value_of = [&](const Field& field) {
      return fold_case(row.values[layout.position_of(field)]);
    };
    const auto holds_sign = [&](const Field& field) { return signs.contains(value_of(field)); };
    if (row.values.size() != layout.width ||
        std::none_of(layout.binding.fields.begin(), layout.binding.fields.end(), holds_sign) ||
        folded_and_sorted(row.values) == names)
      continue;
    for (const Field& field : layout.binding.fields) signs.erase(value_of(field));
  }
  for (const Field& field : layout.binding.fields) signs.insert(fold_case(layout.names[field.column]));
  return {signs.begin(), signs.end()};
}

}  // namespace stratfold
