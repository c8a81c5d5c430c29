#include "split/audit/key_coverage.hpp"

#include <algorithm>
#include <map>

#include "split/audit/parts.hpp"

namespace stratfold {

void KeyCoverage::add(const Rows& rows) {
  const IdentityColumn& key = rows.column(*request_.key);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!is_in_a_part(rows, row)) continue;
    const std::size_t id = part_id(request_, rows, row);
    if (id >= parts_.size()) parts_.resize(id + 1);
    PartKeys& part = parts_[id];
    if (part.columns_with_value == key.width()) continue;
    part.has_value.resize(key.width());
    for (std::size_t column = 0; column < key.width(); ++column) {
      if (part.has_value[column] || key.is_missing(row, column)) continue;
      part.has_value[column] = true;
      ++part.columns_with_value;
    }
  }
}

void KeyCoverage::finish(const Rows& rows) {
  for (std::uint32_t id = 0; id < parts_.size(); ++id) {
    if (!parts_[id].has_value.empty()) parts_[id].name = part_name(table_, request_, rows, id);
  }
  std::erase_if(parts_, [](const PartKeys& part) { return part.has_value.empty(); });
}

void KeyCoverage::merge(KeyCoverage&& other) {
  std::ranges::move(other.parts_, std::back_inserter(parts_));
}

// A column that is empty in every part hides nothing, so long as the key has another.
void KeyCoverage::doubt_keyless_parts(Observer& observer) const {
  const std::vector<BoundField> columns = table_.fields(*request_.key);
  std::map<std::string, PartKeys> by_form;
  std::vector<bool> anywhere(columns.size());
  for (const PartKeys& own : parts_) {
    PartKeys& part = by_form.try_emplace(part_form(table_, request_, own.name), own).first->second;
    part.name = std::min(part.name, own.name);
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (own.has_value[column]) part.has_value[column] = anywhere[column] = true;
    }
  }
  const bool nowhere = std::ranges::count(anywhere, true) == 0;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    std::vector<std::string> lacking;
    for (const auto& [form, part] : by_form) {
      if (!part.has_value[column] && (anywhere[column] || nowhere)) lacking.push_back(part.name);
    }
    if (lacking.empty()) continue;
    return observer.doubt(Doubt::unchecked,
                          {concat("no row of ", lacking.size() == 1 ? "the part " : "the parts ",
                                  quote_some(lacking, shown_faults), " has a value in ",
                                  columns[column].describe(), ", so a leak would be missed"),
                           {"fill in the keys", "name other columns in --keep-together"}});
  }
}

}  // namespace stratfold
