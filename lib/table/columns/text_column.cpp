#include "table/columns/text_column.hpp"

#include <algorithm>

#include "base/text/message.hpp"
#include "base/text/unicode.hpp"
#include "table/columns/key_coder.hpp"

namespace stratfold {
namespace {

// For a value that is not empty. Most differ from each of a few signs in their last byte.
bool is_sign(std::string_view value, bool ascii, const std::vector<std::string>& signs) {
  const auto ends_alike = [last = to_lower(value.back())](const std::string& sign) {
    return sign.ends_with(last);
  };
  if (signs.empty() || (ascii && signs.size() < 32 && std::ranges::none_of(signs, ends_alike))) return false;
  return std::ranges::binary_search(signs, fold_case(value));
}

}  // namespace

void TextColumn::join_key(KeyCoder& key) const {
  key.add_column(*this);
}

void TextColumn::start_file(std::span<const BoundField> fields) {
  const Layout& layout = *fields.front().layout;
  // The same bytes may mean something else now.
  if (layout_ &&
      (layout_->format != layout.format || layout_->dialect != layout.dialect ||
       layout_->form.encoding != layout.form.encoding || layout_->header_signs != layout.header_signs))
    spellings_ = {};
  layout_ = &layout;
  serial_.reset();
}

bool TextColumn::read(std::span<const Vector> fields, std::size_t rows) {
  ids_.resize(rows);
  const Vector& field = fields.front();
  std::uint32_t all = 0;
  if (field.kind() == Vector::Kind::constant) {
    all = find(field.slices(1, storage_), std::span(ids_).first(1));
    std::ranges::fill(ids_, all);
  } else {
    all = field.kind() == Vector::Kind::dictionary ? find_codes(field)
                                                   : find(field.slices(rows, storage_), ids_);
  }
  if ((all & unusual_bit) == 0) return false;
  for (std::uint32_t& id : ids_) id &= ~unusual_bit;
  return true;
}

// These two return the ids ORed together.
std::uint32_t TextColumn::find(Slices texts, std::span<std::uint32_t> ids) {
  return spellings_.find_all(texts, ids, [this](std::string_view text) { return add(text); });
}

// An entry is looked up when a row first has it, since one that no row has is no value of the column.
std::uint32_t TextColumn::find_codes(const Vector& dictionary) {
  constexpr std::uint32_t unknown = ~std::uint32_t{0};
  if (std::exchange(serial_, dictionary.serial()) != dictionary.serial())
    ids_of_codes_.assign(dictionary.entry_count(), unknown);
  const std::uint16_t* const codes = dictionary.codes();
  const std::span<std::uint32_t> ids(ids_);
  std::uint32_t* const ids_of_codes = ids_of_codes_.data();
  std::uint32_t all = 0;
  for (std::size_t row = 0; row < ids.size(); ++row) {
    std::uint32_t& id = ids_of_codes[codes[row]];
    if (id == unknown) [[unlikely]]
      find(dictionary.entries().from(codes[row]), {&id, 1});
    all |= ids[row] = id;
  }
  return all;
}

std::uint32_t TextColumn::add(std::string_view raw) {
  std::string value(layout_->value_of(raw, scratch_));
  const bool ascii = is_ascii(value);
  const bool suspect =
      value.empty() || value.starts_with(utf8_bom) || is_sign(value, ascii, layout_->header_signs);
  const bool valid = ascii || is_utf8(value);
  if (valid && !ascii) value = to_nfc(value);
  const Verdict found = valid ? judge(raw, value) : Verdict::fatal;

  const std::uint32_t id = next_id(values_.size());
  scratch_.clear();
  append_field(scratch_, value);
  values_.push_back(scratch_);
  judged_.push_back(Judged{found, suspect || found != Verdict::good});
  return judged_.back().unusual ? id | unusual_bit : id;
}

// Leaves in `value` what stands for it in a key.
Verdict TextColumn::judge(std::string_view raw, std::string& value) {
  if (use_.if_missing == IfMissing::never) return Verdict::good;
  const bool restricted = options_.labels && use_.listed;
  if (is_surely_missing(raw)) {
    value = missing_spelling(raw);
  } else if (const std::string* listed = restricted ? find_listed(value, options_, respelt_) : nullptr) {
    value = *listed;
    return Verdict::good;
  } else if (!options_.missing.in_text_column(value) && !(use_.is_part && value == "NA")) {
    return restricted ? Verdict::foreign : Verdict::good;
  }
  value = missing_value(value);
  return use_.if_missing == IfMissing::keep ? Verdict::good : Verdict::missing;
}

std::optional<ColumnNotes> TextColumn::notes() const {
  return respelt_ ? std::optional(ColumnNotes{.respelt_label = respelt_}) : std::nullopt;
}

std::string_view TextColumn::missing_text(std::size_t row) const {
  return *missing_mark(values_[ids_[row]]);
}

Diagnostic TextColumn::fault(std::size_t row) const {
  const std::string value = key_values(values_[ids_[row]]).front();
  return verdict(row) == Verdict::fatal ? diagnose_encoding(value, layout_->form)
                                        : diagnose_foreign(value, options_, use_);
}

}  // namespace stratfold
