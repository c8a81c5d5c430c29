#include "table/columns/content.hpp"

#include <algorithm>
#include <tuple>

#include "base/text/unicode.hpp"
#include "table/columns/identity.hpp"

namespace stratfold {
namespace {

std::vector<std::string> compared_names(const Layout& layout, const TableRequest& request) {
  const std::optional<std::size_t> part = part_column(layout, request);
  std::vector<std::string> names;
  for (std::size_t column = 0; column < layout.head_names().size(); ++column) {
    if (column != part) names.push_back(to_nfc(layout.names[column]));
  }
  return names;
}

// An object that is null has none of its members.
bool has_name_or_its_object(const std::map<std::string, bool>& names, const std::string& name) {
  for (std::size_t dot = name.find('.'); dot != name.npos; dot = name.find('.', dot + 1)) {
    if (const auto outer = names.find(name.substr(0, dot)); outer != names.end() && !outer->second)
      return true;
  }
  return names.contains(name);
}

}  // namespace

RowContent::RowContent(const Layout& layout, const Layout& first, const TableRequest& request)
    : layout_(layout), is_in_order_(layout.has_fixed_columns() && first.has_fixed_columns()) {
  if (layout.has_fixed_columns() && layout.has_names()) columns_ = compared_names(layout, request);
  if (is_in_order_) return;
  for (const std::string& name : compared_names(first, request)) names_.emplace(name, Name{positions_++});
}

Digest RowContent::of(Records& records, std::string_view text) {
  if (is_in_order_) return digest_of_row(records.all_fields(text), layout_, joined_);
  values_.clear();
  if (layout_.has_fixed_columns()) {
    static const std::string unnamed;
    const std::vector<std::string_view>& fields = records.all_fields(text);
    for (std::size_t i = 0; i < fields.size(); ++i)
      add(i < columns_.size() ? columns_[i] : unnamed, fields[i]);
  } else {
    for (const Member& member : records.members(text)) add(member.name, member.raw);
  }
  return digest_of_values();
}

void RowContent::add(const std::string& name, std::string_view raw) {
  Name& known = names_[name];
  known.is_present = true;
  if (layout_.value_of(raw, scratch_).empty()) return;
  known.has_value = true;
  values_.push_back({known.position, name, raw});
}

// The same text as digest_of_row makes of a row that has all its fields.
Digest RowContent::digest_of_values() {
  std::ranges::sort(values_, {},
                    [](const Value& value) { return std::tie(value.position, value.name, value.raw); });
  joined_.clear();
  std::size_t next = 0;
  for (const Value& value : values_) {
    const std::size_t position = std::min(value.position, positions_);
    if (position > next) joined_.append(position - next, value_end);
    if (value.position == no_position || position < next) (joined_ += value.name) += value_end;
    (joined_ += normal_value(value.raw, layout_, scratch_)) += value_end;
    next = position + 1;
  }
  return digest_of(joined_);
}

void RowContent::add_names(std::map<std::string, bool>& names) const {
  if (is_in_order_) {
    for (const std::string& column : columns_) names[column] = true;
  }
  for (const auto& [name, known] : names_) {
    if (known.is_present) names[name] |= known.has_value;
  }
}

void MemberComparison::add(const RowContent& content, const Layout& layout) {
  if (files_.empty() || files_.back().first != &layout) files_.push_back({&layout, {}});
  content.add_names(files_.back().second);
}

std::optional<Diagnostic> MemberComparison::difference() const {
  // Headers have been compared already.
  if (std::ranges::all_of(files_, [](const auto& file) { return file.first->has_fixed_columns(); }))
    return std::nullopt;
  std::map<std::string, const Layout*> holders;
  for (const auto& [layout, names] : files_) {
    for (const auto& [name, has_value] : names) {
      if (has_value) holders.emplace(name, layout);
    }
  }
  for (const auto& [layout, names] : files_) {
    for (const auto& [name, holder] : holders) {
      if (has_name_or_its_object(names, name)) continue;
      return Diagnostic{concat("the member ", quote(name), " is in ", place(holder->file), " but not in ",
                               place(layout->file), ", so it may hide copies from --duplicates"),
                        {"name the members to compare with --keep-together"}};
    }
  }
  return std::nullopt;
}

}  // namespace stratfold
