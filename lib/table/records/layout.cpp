#include "table/records/layout.hpp"

#include "table/records/records.hpp"

namespace stratfold {

void Layout::set_format(const TextFormat& text) {
  format = text_format = &text;
}

bool Layout::is_delimited() const {
  return format->is_delimited();
}

bool Layout::has_fixed_columns() const {
  return format->has_fixed_columns();
}

std::string_view Layout::value_of(std::string_view raw, std::string& scratch) const {
  if (is_surely_missing(raw)) return raw == nan_field ? missing_spelling(raw) : std::string_view();
  return is_file_name ? raw : field_value(raw, dialect.quoting, scratch);
}

}  // namespace stratfold
