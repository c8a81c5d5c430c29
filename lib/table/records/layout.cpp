#include "table/records/layout.hpp"

#include "table/records/records.hpp"

namespace stratfold {

bool Layout::is_delimited() const {
  return format->is_delimited();
}

bool Layout::has_fixed_columns() const {
  return format->has_fixed_columns();
}

std::string_view Layout::value_of(std::string_view raw, std::string& scratch) const {
  if (is_surely_missing(raw)) return raw == nan_field ? missing_spelling(raw) : std::string_view();
  const std::string_view value = field_value(raw, dialect.quoting, scratch);
  return is_coded() && !is_ascii(value) ? scratch = form.to_utf8(value) : value;
}

std::string Layout::as_text(const std::string& utf8) const {
  if (!form.code_page || is_ascii(utf8)) return utf8;
  std::string bytes;
  Transcoder(form.encoding, Transcoder::Direction::encode).convert(utf8, true, bytes);
  return bytes;
}

}  // namespace stratfold
