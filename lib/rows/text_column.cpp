#include "rows/text_column.hpp"

#include <algorithm>

#include "text/message.hpp"
#include "text/unicode.hpp"

namespace stratfold {

void TextColumn::start_file(const Layout& layout) {
  // The same bytes may mean something else now.
  if (layout_ && (layout_->dialect != layout.dialect || layout_->form.encoding != layout.form.encoding ||
                  layout_->header_signs != layout.header_signs))
    forget_spellings();
  layout_ = &layout;
}

bool TextColumn::read(Slices raw, std::span<std::uint32_t> ids) {
  return (ids_.find_all(raw, ids, [this](std::string_view text) { return add(text); }) & unusual) != 0;
}

std::uint32_t TextColumn::add(std::string_view raw) {
  std::string value = layout_->form.to_utf8(field_value(raw, layout_->dialect.quoting, scratch_));
  const bool ascii = is_ascii(value);
  const std::vector<std::string>& signs = layout_->header_signs;
  const bool suspect = value.empty() || value.starts_with(utf8_bom) ||
                       (!signs.empty() && std::binary_search(signs.begin(), signs.end(), fold_case(value)));
  const bool valid = ascii || is_utf8(value);
  if (valid && !ascii) value = to_nfc(value);
  const Verdict verdict = valid ? judge(value) : Verdict::not_utf8;

  const std::uint32_t id = next_id(values_.size());
  scratch_.clear();
  append_field(scratch_, value);
  values_.push_back(scratch_);
  verdicts_.push_back(verdict);
  return suspect || verdict != Verdict::good ? id | unusual : id;
}

// Leaves in `value` what stands for it in a key.
TextColumn::Verdict TextColumn::judge(std::string& value) const {
  if (role_ == Role::group) return Verdict::good;
  const bool restricted = request_->labels && role_ != Role::fold && role_ != Role::part;
  if (const std::string* listed = restricted ? request_->labels->find(value) : nullptr) {
    value = *listed;
    return Verdict::good;
  }
  if (request_->missing.in_text_column(value) || (role_ == Role::part && value == "NA")) {
    value = missing_value(value);
    return role_ == Role::fold ? Verdict::good : Verdict::missing;
  }
  return restricted ? Verdict::foreign : Verdict::good;
}

std::string describe_wrong_encoding(std::string_view value, const TextForm& form) {
  if (!form.encoding.empty()) return concat("a value is not valid ", form.encoding, "; check --encoding");
  return concat(quote(value), " is not UTF-8; pass --encoding with the file's own, such as cp1251 or cp1252");
}

}  // namespace stratfold
