// Digests of what identifies a row: its key columns, or all of it. They are taken of the values, each
// followed by the byte 0xFF, so quoting, delimiter and encoding make no difference. A seed's assignment
// depends on them: they may never change.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/tally/hash.hpp"
#include "table/columns/column.hpp"

namespace stratfold {

constexpr char value_end = '\xff';

struct Identity {
  Digest digest;
  bool missing = false;  // every key column holds a missing mark
  bool not_utf8 = false;
};

// No value makes its row unusual by being missing.
class IdentityColumn final : public Column {
 public:
  static constexpr ColumnUse::Type type = ColumnUse::Type::identity;
  static constexpr bool column_each = false;

  // The keys are spelt as the request says, but for `merging` if that is given.
  IdentityColumn(const ValueOptions& options, const ColumnUse& /*use*/, std::optional<Merging> merging = {})
      : options_(options), spelling_(options.spelling.with(merging.value_or(options.spelling.merging))) {}

  const Identity* identities() const { return identities_.data(); }
  // The key's columns, and a row's value in one of them, which may point into `scratch`.
  std::size_t width() const { return fields_.size(); }
  std::string_view value(std::size_t row, std::size_t column, std::string& scratch) const;
  // That value as it is hashed. Eight more bytes may be read after it.
  std::string_view form(std::size_t row, std::size_t column) const {
    const std::size_t cell = row * width() + column;
    return {joined_.data() + starts_[cell], starts_[cell + 1] - starts_[cell] - 1};
  }
  bool is_missing(std::size_t row, std::size_t column) const { return missing_[row * width() + column]; }

  void start_file(std::span<const BoundField> fields) override {
    fields_.assign(fields.begin(), fields.end());
  }
  bool read(std::span<const Vector> fields, std::size_t rows) override;
  bool is_unusual(std::size_t row) const override { return identities_[row].not_utf8; }
  bool notices_strays() const override { return false; }
  Verdict verdict(std::size_t row) const override { return is_unusual(row) ? Verdict::fatal : Verdict::good; }
  std::string_view missing_text(std::size_t /*row*/) const override { return {}; }
  Diagnostic fault(std::size_t row) const override;

 private:
  char* room_for(std::size_t cell, std::size_t size);

  const ValueOptions& options_;
  Spelling spelling_;
  std::vector<BoundField> fields_;
  std::vector<Vector> raw_;
  std::vector<Identity> identities_;
  std::string scratch_;
  std::string form_;
  std::string joined_;               // the keys of a batch
  std::vector<std::size_t> starts_;  // of each value there, and the end of the last
  std::vector<std::uint8_t> missing_;
};

// Whether a raw field is ASCII with nothing to strip, as most keys are.
inline bool is_own_value(std::string_view raw) {
  return is_ascii(raw) && !raw.empty() && raw.front() > '"' && raw.back() > '"';
}

// A raw field's value in NFC, which may point into `scratch`.
std::string_view normal_value(std::string_view raw, const Layout& layout, std::string& scratch);

// Of a row's raw fields, but for empty ones at the end. Bytes that are not UTF-8 are compared as they are.
Digest digest_of_row(std::span<const std::string_view> fields, const Layout& layout, std::string& joined);

}  // namespace stratfold
