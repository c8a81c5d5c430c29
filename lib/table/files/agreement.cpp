#include "table/files/agreement.hpp"

namespace stratfold {
namespace {

std::optional<Diagnostic> difference(const Layout& layout, const Layout& first, const TableRequest& request) {
  const auto differs = [&](std::string_view what, const char* cure) {
    return Diagnostic{concat(what, " differs from that of ", place(first.file)), {cure}};
  };
  if (layout.has_members != first.has_members)
    return differs("the format", "save all the files as JSON Lines, or none");
  const char* const same_columns = "give the files of one table the same columns in the same order";
  if (layout.has_header != first.has_header)
    return differs("the first row", "give all the files a header, or none");
  if (layout.has_header && !same_names(layout.names, first.names))
    return differs(concat("the header (", quote_some(layout.names, 8), ")"), same_columns);
  // A join may have added a field to the first layout.
  const bool same_fields =
      layout.fields.size() <= first.fields.size() &&
      std::ranges::equal(layout.fields, std::span(first.fields).first(layout.fields.size())) &&
      (layout.fields.size() == first.fields.size() ||
       first.fields[layout.fields.size()].use == request.uses.size());
  if (layout.has_header && !same_fields)
    return differs("the header's letter case", "pick the columns by number");
  const bool may_be_ragged = request.ragged && request.new_columns.empty();
  if (!layout.has_names() && (!same_fields || (layout.width != first.width && !may_be_ragged)))
    return differs("the number of columns", same_columns);
  if (layout.foreign_fields.size() != first.foreign_fields.size())
    return differs("the set of members", "give all the files the members in use");
  if (request.copies_rows &&
      (Delimiter(layout.dialect) != first.dialect || layout.form.encoding != first.form.encoding))
    return differs("the delimiter or the encoding", "save the files alike, as their rows are copied");
  return std::nullopt;
}

}  // namespace

void check_agreement(const Layout& layout, const Layout& first, const TableRequest& request) {
  if (const std::optional<Diagnostic> what = difference(layout, first, request))
    throw Error(what->at(layout.file, layout.first_line));
  for (const std::string& name : request.new_columns) {
    if (layout.has_header && !find_columns(layout.names, name).empty()) {
      throw Error(layout.file, layout.first_line, concat("the header has a column ", quote(name), " already"),
                  {"name the new one with --into"});
    }
  }
}

}  // namespace stratfold
