#include "table/columns/identity.hpp"

#include <algorithm>

#include "base/text/unicode.hpp"

namespace stratfold {

std::string_view normal_value(std::string_view raw, const Layout& layout, std::string& scratch) {
  if (raw.empty() || is_own_value(raw)) return raw;
  const std::string_view value = layout.value_of(raw, scratch);
  return is_own_value(value) || is_ascii(value) ? value : scratch = to_nfc(value);
}

namespace {

// Copies a raw field a word at a time, and so up to 7 bytes too many. Returns is_own_value(raw).
bool copy_own_value(std::string_view raw, char* to) {
  if (raw.empty()) return false;
  std::uint64_t bits = 0;
  std::uint64_t word = 0;
  std::size_t at = 0;
  for (; at < raw.size(); at += sizeof word) {
    bits |= word;
    std::memcpy(&word, raw.data() + at, sizeof word);
    std::memcpy(to + at, &word, sizeof word);
  }
  bits |= word << 8 * (at - raw.size());  // the last word without what is past the end
  return (bits & 0x8080808080808080) == 0 && raw.front() > '"' && raw.back() > '"';
}

}  // namespace

char* IdentityColumn::room_for(std::size_t cell, std::size_t size) {
  const std::size_t end = starts_[cell] + size + sizeof(std::uint64_t);
  if (end > joined_.size()) joined_.resize(2 * end);
  return &joined_[starts_[cell]];
}

bool IdentityColumn::read(std::span<const Vector> fields, std::size_t rows) {
  raw_.assign(fields.begin(), fields.end());
  identities_.resize(rows);
  starts_.resize(rows * width() + 1);
  missing_.resize(rows * width());
  bool any_not_utf8 = false;
  for (std::size_t row = 0, cell = 0; row < rows; ++row) {
    Identity& identity = identities_[row] = {.missing = true};
    for (std::size_t column = 0; column < fields.size(); ++column, ++cell) {
      const std::string_view raw = fields[column][row];
      std::string_view text = raw;
      const bool is_copied = copy_own_value(raw, room_for(cell, raw.size()));
      if (!is_copied) {
        text = normal_value(raw, *fields_[column].layout, scratch_);
        identity.not_utf8 |= text.data() == scratch_.data() && !is_utf8(text);
      }
      missing_[cell] = is_surely_missing(raw) || options_.missing.in_text_column(text);
      identity.missing = identity.missing && missing_[cell];
      text = spelling_.form(text, form_);
      // A form that starts where the field does is a prefix of it.
      if (!is_copied || text.data() != raw.data()) text.copy(room_for(cell, text.size()), text.size());
      joined_[starts_[cell] + text.size()] = value_end;
      starts_[cell + 1] = starts_[cell] + text.size() + 1;
    }
    any_not_utf8 |= identity.not_utf8;
  }
  // In a loop of its own, since reading words of bytes that were just written stalls the CPU.
  for (std::size_t row = 0; row < rows; ++row)
    identities_[row].digest =
        digest_of({joined_.data() + starts_[row * width()], joined_.data() + starts_[(row + 1) * width()]});
  return any_not_utf8;
}

std::string_view IdentityColumn::value(std::size_t row, std::size_t column, std::string& scratch) const {
  return spelling_.merges_any() ? normal_value(raw_[column][row], *fields_[column].layout, scratch)
                                : form(row, column);
}

Diagnostic IdentityColumn::fault(std::size_t row) const {
  std::string scratch;
  std::size_t column = 0;
  while (is_utf8(value(row, column, scratch))) ++column;
  return diagnose_encoding(value(row, column, scratch), fields_[column].layout->form);
}

Digest digest_of_row(std::span<const std::string_view> fields, const Layout& layout, std::string& joined) {
  joined.clear();
  std::string scratch;
  std::size_t significant = 0;
  for (const std::string_view raw : fields) {
    const std::string_view value = normal_value(raw, layout, scratch);
    (joined += value) += value_end;
    if (!value.empty()) significant = joined.size();
  }
  return digest_of(std::string_view(joined).substr(0, significant));
}

}  // namespace stratfold
