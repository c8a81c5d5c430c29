#include "table/jsonl/wanted.hpp"

#include <algorithm>

namespace stratfold {

WantedMembers::WantedMembers(const Layout& layout, const TableRequest& request,
                             std::span<const std::size_t> fields) {
  for (const std::size_t index : fields) {
    const Field& field = layout.binding.fields[index];
    const Nesting nesting = stratfold::nesting_of(field, request);
    const std::size_t number = want(layout.names[field.column]);
    WantedMember& member = members_[number];
    member.fields.push_back(fields_.size());
    member.as_labels |= nesting == Nesting::labels;
    member.as_text |= nesting == Nesting::text;
    if (nesting == Nesting::refused && !member.refuser) member.refuser = &request.selection.uses[field.use];
    fields_.emplace_back(number, nesting);
  }
  for (const SpreadArray& array : layout.binding.spread_arrays) {
    const std::size_t number = want(array.name);
    members_[number].length = array.length;
  }
  for (const std::string& name : request.new_columns()) path(name).forbidden = true;

  for (auto& [name, own] : paths_) {
    reads_strings_twice_ |=
        own.leads_on && own.wanted != MemberPath::unwanted && members_[own.wanted].as_labels;
    const std::size_t dot = name.rfind('.');
    const auto parent = dot == name.npos ? paths_.end() : paths_.find(name.substr(0, dot));
    if (parent == paths_.end()) continue;
    const std::string digits = name.substr(dot + 1);
    if (const auto index = parse_count(digits); index && std::to_string(*index) == digits)
      parent->second.elements.emplace_back(*index, &own);
  }
  for (auto& [name, own] : paths_) std::ranges::sort(own.elements);
}

const MemberPath* WantedMembers::find(const MemberPath* parent, const std::string& key) const {
  const auto known = paths_.find(parent ? concat(parent->name, '.', key) : key);
  return known == paths_.end() ? nullptr : &known->second;
}

MemberPath& WantedMembers::path(const std::string& name) {
  return paths_.try_emplace(name, MemberPath{name}).first->second;
}

std::size_t WantedMembers::want(const std::string& name) {
  MemberPath& own = path(name);
  if (own.wanted != MemberPath::unwanted) return own.wanted;
  for (std::size_t dot = name.find('.'); dot != name.npos; dot = name.find('.', dot + 1))
    path(name.substr(0, dot)).leads_on = true;
  members_.push_back({name});
  return own.wanted = members_.size() - 1;
}

}  // namespace stratfold
