#include "table/files/members_seen.hpp"

namespace stratfold {

void MembersSeen::add(const Layout& layout, const std::function<bool(std::size_t field)>& has_seen) {
  any_has_columns_ |= layout.has_fixed_columns();
  if (layout.has_fixed_columns()) return;
  std::vector<bool>& seen = by_file_[&layout];
  seen.resize(layout.binding.fields.size());
  for (std::size_t i = 0; i < seen.size(); ++i) seen[i] = seen[i] || has_seen(i);
}

void MembersSeen::require(const Layout& first, const TableRequest& request, Observer& observer) const {
  if (any_has_columns_ || by_file_.empty()) return;
  std::set<std::string_view> names;
  for (const auto& [layout, seen] : by_file_) {
    for (std::size_t i = 0; i < seen.size(); ++i) {
      if (seen[i]) names.insert(layout->names[layout->binding.fields[i].column]);
    }
  }
  std::vector<std::string> absent;
  for (const Field& field : first.binding.fields) {
    const std::string& name = first.names[field.column];
    if (field.use >= request.selection.uses.size() || !names.insert(name).second) continue;
    if (!request.selection.is_shard && !request.selection.uses[field.use].may_be_absent)
      throw Error(diagnose_unknown_member(first, name).at(first.file));
    absent.push_back(name);
  }
  if (absent.empty()) return;
  Diagnostic warning = diagnose_unknown_member(first, absent.front()).at(first.file);
  warning.problem = concat("no row has ", absent.size() == 1 ? "a member " : "the members ",
                           quote_some(absent, 5), ", so all their values are missing");
  warning.cures.back() = "check the name unless they are all null";
  observer.warn(warning);
}

std::optional<Diagnostic> MembersSeen::diagnose_absent(const Layout& layout, std::size_t use) const {
  const auto file = by_file_.find(&layout);
  for (std::size_t i = 0; file != by_file_.end() && i < layout.binding.fields.size(); ++i) {
    if (layout.binding.fields[i].use != use || file->second[i]) continue;
    Diagnostic absent =
        diagnose_unknown_member(layout, layout.names[layout.binding.fields[i].column]).at(layout.file);
    absent.cures = {concat("if it is one of ",
                           quote_some({layout.head_names().begin(), layout.head_names().end()}, 30),
                           ", give it one name in all the files")};
    return absent;
  }
  return std::nullopt;
}

}  // namespace stratfold
