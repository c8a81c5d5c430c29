#include "table/csv/width.hpp"

#include <algorithm>

namespace stratfold {
namespace {

bool has_comma_between_digits(std::string_view record) {
  for (std::size_t i = 1; i + 1 < record.size(); ++i) {
    if (record[i] == ',' && is_digit(record[i - 1]) && is_digit(record[i + 1])) return true;
  }
  return false;
}

Cures cures_for_long_row(std::string_view record, std::size_t fields, const Layout& layout,
                         const TableRequest& request) {
  if (layout.dialect.character == "," && has_comma_between_digits(record))
    return {"put quotes around any value that holds a comma, as a decimal comma is one"};
  if (layout.has_header && fields == layout.width + 1 && layout.rows_are_wider)
    return {pass("--row-names", " if each row starts with its name, as R writes them"),
            "add a name to the header"};
  if (!names_columns(request.selection.uses) && layout.rows_are_wider)
    return {"pass --skip N if titles come first", "fix the row"};
  return {layout.dialect.quoting == Quoting::off ? "fix the row"
                                                 : "put quotes around any value that holds the delimiter"};
}

}  // namespace

std::size_t needed_width(const Layout& layout) {
  std::size_t width = 0;
  for (const Field& field : layout.binding.fields) {
    if (field.use != Field::watched) width = std::max(width, layout.position_of(field) + 1);
  }
  return width;
}

Diagnostic diagnose_width(std::string_view record, std::size_t fields, const Layout& layout,
                          const TableRequest& request) {
  const std::string start = concat("the row has ", count_of(fields, "field"), ", but ");
  if (request.input.ragged)
    return {concat(start, "the columns in use need ", needed_width(layout)), {"fix the row"}};
  if (record.starts_with("```")) return {"this is a Markdown fence, not a row", {"remove it"}};
  if (request.input.row_names) {
    return {concat(start, "a row name and the header make ", layout.width),
            {layout.rows_are_narrower ? "drop --row-names" : "fix the row"}};
  }
  Diagnostic wrong{concat(start, layout.has_header ? "the header has " : "the table has ", layout.width)};
  if (fields > layout.width) {
    wrong.cures = cures_for_long_row(record, fields, layout, request);
  } else if (layout.rows_are_narrower) {
    wrong.cures = {"make the first line fit the rows below it, none of which is as wide"};
  } else if (fields >= needed_width(layout)) {
    wrong.cures = {pass("--ragged", " if only its last fields are left out")};
  } else {
    wrong.cures = {"fix the row"};
  }
  return wrong;
}

}  // namespace stratfold
