#include "table/columns/text_column.hpp"

#include <algorithm>

#include "base/text/message.hpp"
#include "base/text/unicode.hpp"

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

void TextColumn::start_file(std::span<const BoundField> fields) {
  const Layout& layout = *fields.front().layout;
  // The same bytes may mean something else now.
  if (layout_ &&
      (layout_->format != layout.format || layout_->dialect != layout.dialect ||
       layout_->form.encoding != layout.form.encoding || layout_->header_signs != layout.header_signs))
    spellings_ = {};
  layout_ = &layout;
}

bool TextColumn::read(std::span<const Slices> fields, std::size_t rows) {
  ids_.resize(rows);
  if ((spellings_.find_all(fields.front(), std::span(ids_),
                           [this](std::string_view text) { return add(text); }) &
       unusual_bit) == 0)
    return false;
  for (std::uint32_t& id : ids_) id &= ~unusual_bit;
  return true;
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
  const bool restricted = request_.labels && use_.listed;
  if (is_surely_missing(raw)) {
    value = missing_spelling(raw);
  } else if (const std::string* listed = restricted ? find_listed(value, request_, respelt_) : nullptr) {
    value = *listed;
    return Verdict::good;
  } else if (!request_.missing.in_text_column(value) && !(use_.is_part && value == "NA")) {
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
                                        : diagnose_foreign(value, request_, use_);
}

}  // namespace stratfold
