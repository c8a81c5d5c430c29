#include "score/pairing/join_keys.hpp"

#include "base/text/unicode.hpp"

namespace stratfold {

void JoinKeys::start(const Batch& batch) {
  for (std::size_t column = 0; column < raw_.size(); ++column)
    raw_[column] = batch.vector(sources_[column].vector);
}

std::string_view JoinKeys::key(std::size_t row) {
  const auto form = [&](std::size_t column) {
    return request_.values.spelling.form(normal_value(raw_[column][row], layout_of(column), scratch_), form_);
  };
  if (raw_.size() == 1) return form(0);
  key_.clear();
  for (std::size_t column = 0; column < raw_.size(); ++column) {
    if (column > 0) key_ += item_end;
    key_ += form(column);
  }
  return key_;
}

std::optional<Diagnostic> JoinKeys::fault(std::size_t row) const {
  bool missing = true;
  for (std::size_t column = 0; column < raw_.size(); ++column) {
    const std::string_view raw = raw_[column][row];
    const std::string_view value = is_own_value(raw) ? raw : layout_of(column).value_of(raw, scratch_);
    if (!is_ascii(value) && !is_utf8(value)) return diagnose_encoding(value, layout_of(column).form);
    missing = missing && (is_surely_missing(raw) || request_.values.missing.in_text_column(value));
  }
  if (!missing) return std::nullopt;
  const BoundField& field = sources_.front().field;
  if (std::optional<Diagnostic> unknown = field.unknown_member()) return unknown;
  Diagnostic what{concat("the key in ", field.describe(), " is missing"), {"fill it in"}};
  if (const std::string_view mark = layout_of(0).value_of(raw_[0][row], scratch_); !mark.empty())
    what.cures.push_back(pass("--na", concat(" '' if ", quote(mark), " is a key")));
  return what;
}

bool JoinKeys::is_sound(const Batch& batch, std::size_t row, Notes& notes) const {
  const Shape shape = batch.shape(row);
  if (shape == Shape::header) notes.repeated_headers.merge({1, batch.place(row), {}});
  if (shape == Shape::bad)
    notes.reject(batch.fault(row), batch.place(row), batch.text(row).value_or(""), request_.input.skip_bad);
  if (shape != Shape::sound) return false;
  if (std::optional<Diagnostic> what = fault(row)) throw RowError(batch.place(row), std::move(*what));
  return true;
}

std::string JoinKeys::show(std::size_t row) const {
  std::string shown;
  for (std::size_t column = 0; column < raw_.size(); ++column)
    shown += concat(column == 0 ? "" : "/", quote(layout_of(column).value_of(raw_[column][row], scratch_)));
  return shown;
}

std::string show_join_key(std::string_view key) {
  std::string shown;
  for (const std::string_view value : split_at(key, item_end))
    shown += concat(shown.empty() ? "" : "/", quote(value));
  return shown;
}

}  // namespace stratfold
