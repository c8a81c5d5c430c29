#include "table/lint/other_formats.hpp"

namespace stratfold {
namespace {

bool is_arff(std::string_view text) {
  for (const std::string_view line : split_at(text, '\n')) {
    const std::string start = lower_ascii(first_signs(line, 9));
    if (!start.empty() && start[0] != '%') return start == "@relation";
  }
  return false;
}

}  // namespace

std::string first_signs(std::string_view text, std::size_t count) {
  std::string signs;
  for (std::size_t at = 0; at < text.size() && signs.size() < count; ++at) {
    if (!is_blank(text[at]) && !is_line_end(text[at])) signs += text[at];
  }
  return signs;
}

std::optional<Diagnostic> describe_other_format(const Layout& layout, const TableRequest& request) {
  const std::string_view head = std::string_view(layout.head).substr(0, sample_bytes);
  const std::string signs = first_signs(head, 3);
  if (signs == "[{\"" || signs == "[{}")
    return Diagnostic{"this looks like a JSON array, but is read as a table",
                      {"drop -d, --quotes and --no-quotes"}};
  if (names_columns(request.selection.uses) && signs.size() == 3 && signs[0] == '[' &&
      (signs[1] == '[' || signs[1] == '"' || signs[1] == '-' || is_digit(signs[1])))
    return Diagnostic{"this looks like a JSON array, but not of objects",
                      {"give each row as an object with named members"}};
  if (const std::size_t end = head.find('\n'); end != head.npos && first_signs(head.substr(end), 3) == "[{\"")
    return Diagnostic{concat(quote(trim(head.substr(0, end))), " stands before a JSON array"),
                      {"remove all but the array"}};
  if (signs.starts_with("{\"") && layout.title_lines == 0) {
    if (request.input.delimiter || request.input.quotes)
      return Diagnostic{"this looks like JSON Lines, but is read as a table",
                        {"drop -d, --quotes and --no-quotes"}};
    return Diagnostic{"this looks like JSON, but its first line is not one whole object",
                      {"write one object on each line, as jq -c does"}};
  }
  if (!is_arff(head)) return std::nullopt;
  return Diagnostic{"this is an ARFF file, not a table",
                    {"convert it to CSV with sed '1,/^@data/Id; /^%/d', and give columns by number"}};
}

}  // namespace stratfold
