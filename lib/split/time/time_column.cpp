#include "split/time/time_column.hpp"

#include "base/text/unicode.hpp"

namespace stratfold {

std::string TimeColumn::text(std::size_t row) const {
  std::string joined(layout_->value_of(fields_.front()[row], scratch_));
  for (std::size_t i = 1; i < fields_.size(); ++i)
    (joined += ' ') += sources_[i].layout->value_of(fields_[i][row], scratch_);
  return joined;
}

std::optional<std::string_view> TimeColumn::find_missing_text(std::size_t row) const {
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Vector& field = fields_[i];
    if (is_surely_missing(field[row])) return field[row].substr(absent_field.size());
    const std::string_view value = sources_[i].layout->value_of(field[row], scratch_);
    const std::string* mark = missing_.in_number_column(value);
    if (Decimal number; !mark && missing_.has_numbers() &&
                        parse_decimal(value, layout_->decimal_mark, number) == NumberFault::none) {
      mark = missing_.equal_to(to_number(number));
    }
    if (mark) return *mark;
  }
  return std::nullopt;
}

bool TimeColumn::read(std::span<const Vector> fields, std::size_t rows) {
  fields_.assign(fields.begin(), fields.end());
  if (stamps_.size() < rows) stamps_.resize(rows);
  // None of the usual marks starts with a digit, and a field that does has no quotes.
  const bool may_be_quick = fields.size() == 1 && missing_.is_default();
  const Vector first = fields.front();
  bool any_unusual = false;
  for (std::size_t row = 0; row < rows; ++row) {
    std::string_view raw = first[row];
    if (raw.ends_with('\r')) raw.remove_suffix(1);
    Stamp& stamp = stamps_[row];
    if (may_be_quick && !raw.empty() && is_digit(raw.front()) && !is_blank(raw.back())) {
      stamp = stamp_of(raw);
      if (stamp.shape.reading != Reading::none) [[likely]]
        continue;
    }
    stamp = find_missing_text(row) ? Stamp() : stamp_of(text(row));
    any_unusual |= stamp.shape.reading == Reading::none;
  }
  for (std::size_t row = 0; is_local_ && row < rows; ++row) stamps_[row].drop_offset();
  return any_unusual;
}

Verdict TimeColumn::verdict(std::size_t row) const {
  if (!is_unusual(row)) return Verdict::good;
  if (find_missing_text(row)) return keeps_missing_ ? Verdict::good : Verdict::missing;
  return is_utf8(text(row)) ? Verdict::bad : Verdict::fatal;
}

Diagnostic TimeColumn::fault(std::size_t row) const {
  const std::string value = text(row);
  if (!is_utf8(value)) return diagnose_encoding(value, layout_->form);
  return format_ ? format_->describe_fault(value) : describe_time_fault(value, layout_->decimal_mark);
}

}  // namespace stratfold
