#include "table/join/join_keys.hpp"

#include "base/text/unicode.hpp"
#include "table/columns/identity.hpp"

namespace stratfold {

void JoinKeys::start(const Records& records) {
  raw_.clear();
  for (std::size_t index = first_; index < layout_.fields.size(); ++index)
    raw_.push_back(records.field(index));
}

std::string_view JoinKeys::key(std::size_t row) {
  const Spelling& spelling = request_.spelling;
  if (raw_.size() == 1) return spelling.form(normal_value(raw_[0][row], layout_, scratch_), form_);
  key_.clear();
  for (const Slices& column : raw_) {
    if (&column != raw_.data()) key_ += item_end;
    key_ += spelling.form(normal_value(column[row], layout_, scratch_), form_);
  }
  return key_;
}

std::optional<Diagnostic> JoinKeys::fault(std::size_t row) const {
  bool missing = true;
  for (const Slices& column : raw_) {
    const std::string_view value =
        is_own_value(column[row]) ? column[row] : layout_.value_of(column[row], scratch_);
    if (!is_ascii(value) && !is_utf8(value)) return diagnose_encoding(value, layout_.form);
    missing = missing && (is_surely_missing(column[row]) || request_.missing.in_text_column(value));
  }
  if (!missing) return std::nullopt;
  const BoundField field{&layout_, layout_.fields[first_].column};
  if (std::optional<Diagnostic> unknown = field.unknown_member()) return unknown;
  Diagnostic what{concat("the key in ", field.describe(), " is missing"), {"fill it in"}};
  if (const std::string_view mark = layout_.value_of(raw_[0][row], scratch_); !mark.empty())
    what.cures.push_back(pass("--na", concat(" '' if ", quote(mark), " is a key")));
  return what;
}

bool JoinKeys::is_sound(const Records& records, std::size_t row, Notes& notes) const {
  const Shape shape = records.shape(row);
  if (shape == Shape::header) notes.repeated_headers.merge({1, records.place(row), {}});
  if (shape == Shape::bad)
    notes.reject(records.fault(row), records.place(row), records.text(row), request_.skip_bad);
  if (shape != Shape::sound) return false;
  if (std::optional<Diagnostic> what = fault(row)) throw RowError(records.place(row), std::move(*what));
  return true;
}

std::string JoinKeys::show(std::size_t row) const {
  std::string shown;
  for (const Slices& column : raw_)
    shown += concat(shown.empty() ? "" : "/", quote(layout_.value_of(column[row], scratch_)));
  return shown;
}

std::string show_join_key(std::string_view key) {
  std::string shown;
  for (const std::string_view value : split_at(key, item_end))
    shown += concat(shown.empty() ? "" : "/", quote(value));
  return shown;
}

}  // namespace stratfold
