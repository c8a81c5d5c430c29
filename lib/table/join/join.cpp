#include "table/join/join.hpp"

namespace stratfold {

JoinedFile::JoinedFile(const std::string& path, TableRequest own_request, Observer& observer)
    : request(std::move(own_request)), file(path, request, 0, observer) {
  if (!file.layout())
    throw Error(file.name(), 0, "there are no predictions here", {"check that this is the right file"});
  file.check_header(observer);
}

Diagnostic JoinedFile::at_line(Diagnostic what, std::uint64_t line) const {
  if (line == layout().first_line && !layout().has_names())
    what.cures.insert(what.cures.begin(), "if this row is a header, make it the name that -p asks for");
  return what.at(file.name(), line);
}

Diagnostic JoinedFile::locate(const RowError& error) const {
  Diagnostic what = file.locate(error);
  if (layout().width == 1 && layout().is_delimited() && error.record.find('"') != std::string::npos)
    what.cures.insert(what.cures.begin(),
                      pass("--no-quotes", " if neither file puts quotes around its fields"));
  return what;
}

void JoinedFile::warn(const Notes& notes, Observer& observer) const {
  notes.report([&](const Diagnostic& what, Place at) { return what.at(file.name(), file.line_of(at)); },
               observer);
}

bool is_scored(const Field& field, const TableRequest& request) {
  return field.use < request.uses.size() &&
         (request.uses[field.use].is_prediction || request.uses[field.use].if_missing == IfMissing::unknown);
}

}  // namespace stratfold
