#include "rows/identity.hpp"

#include "text/unicode.hpp"

namespace stratfold {

constexpr char value_end = '\xff';

void IdentityReader::start_file(const Layout& layout, std::size_t first_column, std::size_t end_column) {
  layout_ = &layout;
  first_column_ = first_column;
  end_column_ = end_column;
  for (const Field& field : layout.fields) {
    if (field.role == Role::part) part_position_ = layout.position_of(field);
  }
}

std::string_view IdentityReader::normal_value(std::string_view raw, bool& not_utf8) const {
  const std::string_view value = field_value(raw, layout_->dialect.quoting, scratch_);
  if (is_ascii(value)) return value;
  scratch_ = to_nfc(layout_->form.to_utf8(value));
  not_utf8 |= !is_utf8(scratch_);
  return scratch_;
}

bool IdentityReader::read(const Scanner& scanner) {
  if (first_column_ == end_column_) return false;
  std::vector<Slices> columns;
  for (std::size_t column = first_column_; column < end_column_; ++column)
    columns.push_back(scanner.column(column));
  identities_.resize(scanner.size());
  bool any_not_utf8 = false;
  for (std::size_t row = 0; row < scanner.size(); ++row) {
    Identity identity{.missing = true};
    joined_.clear();
    for (const Slices& column : columns) {
      const std::string_view value = normal_value(column[row], identity.not_utf8);
      identity.missing = identity.missing && request_->missing.in_text_column(value);
      if (request_->spelling.loose) {
        joined_ += request_->spelling.loose_form(value);
      } else {
        joined_ += value;
      }
      joined_ += value_end;
    }
    identity.digest = digest_of(joined_);
    identities_[row] = identity;
    any_not_utf8 |= identity.not_utf8;
  }
  return any_not_utf8;
}

std::vector<std::string> IdentityReader::values(std::string_view record) const {
  parse_record(record, 0, layout_->dialect, record_);
  std::vector<std::string> values;
  bool not_utf8 = false;
  for (const Field& field : layout_->fields) {
    if (field.role == Role::identity)
      values.emplace_back(normal_value(record_.fields[layout_->position_of(field)], not_utf8));
  }
  return values;
}

Digest IdentityReader::whole_row(std::string_view record) const {
  parse_record(record, 0, layout_->dialect, record_);
  joined_.clear();
  std::size_t significant = 0;
  bool not_utf8 = false;  // such bytes are compared as they are
  for (std::size_t position = layout_->row_name_fields; position < record_.fields.size(); ++position) {
    if (position == part_position_) continue;
    const std::string_view value = normal_value(record_.fields[position], not_utf8);
    (joined_ += value) += value_end;
    if (!value.empty()) significant = joined_.size();
  }
  return digest_of(std::string_view(joined_).substr(0, significant));
}

}  // namespace stratfold
