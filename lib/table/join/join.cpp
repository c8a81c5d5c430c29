#include "table/join/join.hpp"

namespace stratfold {

Join::Join(const std::string& path, TableRequest request, Observer& observer)
    : request_(std::move(request)), file_(path, request_, 0, observer) {
  if (!file_.layout())
    throw Error(file_.name(), 0, "there are no predictions here", {"check that this is the right file"});
}

Diagnostic Join::at_line(Diagnostic what, std::uint64_t line) const {
  const Layout& joined = layout();
  if (line == joined.first_line && !joined.has_names())
    what.cures.insert(what.cures.begin(), "if this row is a header, make it the name that -p asks for");
  return what.at(file_.name(), line);
}

Diagnostic Join::locate(const RowError& error) const {
  Diagnostic what = file_.locate(error);
  if (layout().width == 1 && !layout().has_members && error.record.find('"') != std::string::npos)
    what.cures.insert(what.cures.begin(),
                      pass("--no-quotes", " if neither file puts quotes around its fields"));
  return what;
}

TableRequest request_for_file(const TableRequest& request, std::size_t file,
                              std::span<const ForeignField> foreign) {
  TableRequest own = request;
  for (std::size_t index = 0; index < own.uses.size(); ++index) {
    ColumnUse& use = own.uses[index];
    use.or_joined &= !request.joined_files.empty();
    if (use.file == file) continue;
    use.columns.clear();
    for (const ForeignField& field : foreign) {
      if (field.use == index) use.columns.push_back({field.name});
    }
    if (use.columns.empty()) use.take = ColumnUse::Take::none;
  }
  if (request.join_keys.empty()) {
    own.blank_lines_count = file > 0;
  } else {
    const bool renamed = file > 0 && !request.joined_keys.empty();
    own.uses.push_back(
        {.columns = renamed ? request.joined_keys : request.join_keys, .noun = "key", .flag = "--on"});
    if (file > 0) own.uses.back().name_cures = {pass("--pred-on", " if this file calls the key otherwise")};
  }
  return own;
}

}  // namespace stratfold
