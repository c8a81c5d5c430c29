#include "base/tally/respeller.hpp"

#include <algorithm>

namespace stratfold {
namespace {

// Calls visit(index, field) for each field of a key, still escaped.
template <class Visit>
void for_each_key_field(std::string_view key, Visit visit) {
  for (std::size_t index = 0;; ++index) {
    const std::size_t end = key.find(field_separator);
    visit(index, key.substr(0, end));
    if (end == key.npos) return;
    key.remove_prefix(end + 1);
  }
}

}  // namespace

std::vector<NameSpace> separate_spaces(NameKind kind, std::size_t first, std::size_t count) {
  std::vector<NameSpace> spaces;
  for (std::size_t field = first; field < first + count; ++field) spaces.push_back({kind, field});
  return spaces;
}

Respeller::Respeller(const StringList& keys, const std::vector<NameSpace>& spaces, Spelling spelling)
    : spelling_(spelling) {
  if (!spelling.merges_any() || spaces.empty()) return;
  for (const NameSpace& space : spaces) {
    fields_.resize(std::max(fields_.size(), space.field + 1));
    fields_[space.field].emplace();
  }
  std::string scratch;
  const auto for_each_name = [&](auto visit) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
      for_each_key_field(keys[i], [&](std::size_t field, std::string_view name) {
        if (field < fields_.size() && fields_[field])
          visit(*fields_[field], name, spelling.form(name, scratch));
      });
    }
  };

  bool any_changed = false;
  for_each_name([&](FirstSpellings& firsts, std::string_view name, std::string_view form) {
    if (form == name) return;
    any_changed = true;
    see(firsts.try_emplace(std::string(form), name).first->second, name);
  });
  if (!any_changed) return;
  for_each_name([&](FirstSpellings& firsts, std::string_view name, std::string_view form) {
    const auto first = form == name ? firsts.find(std::string(form)) : firsts.end();
    if (first != firsts.end()) see(first->second, name);
  });
}

void Respeller::see(std::string& first, std::string_view name) {
  if (name == first) return;
  renames_ = true;
  if (!merged_lists_ && spelling_.may_be_lists(first, name)) merged_lists_.emplace(first, name);
  if (name < first) first = name;
}

std::string Respeller::operator()(std::string_view key) const {
  if (fields_.empty()) return std::string(key);
  std::string renamed;
  for_each_key_field(key, [&](std::size_t field, std::string_view name) {
    if (field > 0) renamed += field_separator;
    if (field < fields_.size() && fields_[field] && !fields_[field]->empty()) {
      const auto first = fields_[field]->find(spelling_.form(name));
      if (first != fields_[field]->end()) name = first->second;
    }
    renamed += name;
  });
  return renamed;
}

}  // namespace stratfold
