#include "table/files/members_seen.hpp"

#include <atomic>

namespace stratfold {

void MembersSeen::add(const Records& records, const Layout& layout) {
  any_has_columns_ |= layout.has_fixed_columns();
  if (layout.has_fixed_columns()) return;
  std::vector<bool>& seen = by_file_[&layout];
  seen.resize(layout.fields.size());
  for (std::size_t i = 0; i < seen.size(); ++i) seen[i] = seen[i] || records.has_seen(i);
}

void MembersSeen::require(const Layout& first, const TableRequest& request, Observer& observer) const {
  if (any_has_columns_ || by_file_.empty()) return;
  std::set<std::string_view> names;
  for (const auto& [layout, seen] : by_file_) {
    for (std::size_t i = 0; i < seen.size(); ++i) {
      if (seen[i]) names.insert(layout->names[layout->fields[i].column]);
    }
  }
  std::vector<std::string> absent;
  for (const Field& field : first.fields) {
    const std::string& name = first.names[field.column];
    if (field.use >= request.uses.size() || !names.insert(name).second) continue;
    if (!request.is_shard && !request.uses[field.use].may_be_absent)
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
  for (std::size_t i = 0; file != by_file_.end() && i < layout.fields.size(); ++i) {
    if (layout.fields[i].use != use || file->second[i]) continue;
    Diagnostic absent =
        diagnose_unknown_member(layout, layout.names[layout.fields[i].column]).at(layout.file);
    absent.cures = {concat("if it is one of ",
                           quote_some({layout.head_names().begin(), layout.head_names().end()}, 30),
                           ", give it one name in all the files")};
    return absent;
  }
  return std::nullopt;
}

std::vector<std::string> find_late_members(TableFiles& files, std::size_t first_file) {
  const std::vector<NamedField> wanted = files.first_layout()->foreign_fields;
  std::vector<std::atomic<bool>> found(wanted.size());
  for (std::size_t index = first_file; index < files.size(); ++index) {
    TableFile& file = files.open(index);
    if (!file.layout()) continue;
    Layout layout = *file.layout();
    layout.fields.clear();
    layout.spread_arrays.clear();
    for (const NamedField& field : wanted)
      layout.fields.push_back({Field::watched, layout.format->find_path(layout, field.name).value()});
    files.scan(file, layout, [&] {
      return [&](const Records* batch) {
        for (std::size_t i = 0; batch && i < found.size(); ++i) {
          if (batch->has_seen(i)) found[i] = true;
        }
      };
    });
  }
  std::vector<std::string> names;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found[i]) names.push_back(wanted[i].name);
  }
  return names;
}

}  // namespace stratfold
