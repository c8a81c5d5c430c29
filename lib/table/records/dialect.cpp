#include "table/records/dialect.hpp"

#include "base/text/message.hpp"

namespace stratfold {

std::string Delimiter::flag_text() const {
  if (separation == Separation::blanks) return "blank";
  if (separation != Separation::character) return "none";
  if (character == "\t") return "tab";
  return quote(character);
}

Dialect Dialect::of(const Delimiter& delimiter, std::optional<bool> quotes) {
  if (quotes == false) return {delimiter, Quoting::off};
  if (delimiter.separation == Separation::counted) return {delimiter, Quoting::in_line};
  const bool bare_quotes_are_common =
      delimiter.character == "\t" || delimiter.separation == Separation::blanks;
  return {delimiter, !quotes && bare_quotes_are_common ? Quoting::in_line : Quoting::rfc};
}

std::string_view field_value(std::string_view raw, Quoting quoting, std::string& scratch) {
  if (raw.ends_with('\r')) raw.remove_suffix(1);
  raw = trim(raw);
  if (quoting == Quoting::off || raw.size() < 2 || raw.front() != '"' || raw.back() != '"') return raw;
  const std::string_view inside = raw.substr(1, raw.size() - 2);
  if (inside.find('"') == inside.npos) return trim(inside);
  scratch.clear();
  for (std::size_t i = 0; i < inside.size(); ++i) {
    if (inside[i] == '"' && (++i == inside.size() || inside[i] != '"')) return raw;  // not well formed
    scratch += inside[i];
  }
  return trim(scratch);
}

}  // namespace stratfold
