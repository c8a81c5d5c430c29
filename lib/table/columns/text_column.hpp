// Reads a column of text. A row costs one lookup of its raw bytes; unquoting, validating, normalising and
// testing for a missing mark happen once for each distinct spelling.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/tally/interner.hpp"
#include "table/columns/column.hpp"

namespace stratfold {

class TextColumn final : public Column {
 public:
  static constexpr ColumnUse::Type type = ColumnUse::Type::text;
  static constexpr bool column_each = true;

  TextColumn(const ValueOptions& options, const ColumnUse& use) : options_(options), use_(use) {}

  // Each row's value. Ids are dense, one thread's own, and stay valid from one file to the next.
  const std::uint32_t* ids() const { return ids_.data(); }
  // Several ids may have the same value, as "a" and a do. Values are escaped as fields of a key, and a
  // missing one is a missing_value.
  const StringList& values() const { return values_; }

  void join_key(KeyCoder& key) const override;
  void start_file(std::span<const BoundField> fields) override;
  bool read(std::span<const Vector> fields, std::size_t rows) override;
  std::optional<ColumnNotes> notes() const override;
  void end_reading() override { spellings_ = {}; }
  bool is_unusual(std::size_t row) const override { return judged_[ids_[row]].unusual; }
  bool notices_strays() const override { return true; }
  Verdict verdict(std::size_t row) const override { return judged_[ids_[row]].verdict; }
  std::string_view missing_text(std::size_t row) const override;
  Diagnostic fault(std::size_t row) const override;

 private:
  // In the interner's id of a value that is not good, or that may come from a bare row or a later header.
  static constexpr std::uint32_t unusual_bit = std::uint32_t{1} << 31;

  struct Judged {
    Verdict verdict : 7;
    bool unusual : 1;
  };

  std::uint32_t find(Slices texts, std::span<std::uint32_t> ids);
  std::uint32_t find_codes(const Vector& dictionary);
  std::uint32_t add(std::string_view raw);
  Verdict judge(std::string_view raw, std::string& value);

  const ValueOptions& options_;
  const ColumnUse& use_;
  const Layout* layout_ = nullptr;
  Interner spellings_;
  std::vector<std::uint32_t> ids_;
  std::vector<std::uint32_t> ids_of_codes_;  // of the dictionary with this serial
  std::optional<std::uint64_t> serial_;
  Vector::Storage storage_;
  StringList values_;
  std::vector<Judged> judged_;
  Respelling respelt_;
  std::string scratch_;
};

}  // namespace stratfold
