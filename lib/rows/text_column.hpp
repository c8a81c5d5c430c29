// Reads a column of text. A row costs one lookup of its raw bytes; unquoting, validating, normalising and
// testing for a missing mark happen once for each distinct spelling.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "csv/guess/head.hpp"
#include "csv/scanner.hpp"
#include "tally/interner.hpp"

namespace stratfold {

class TextColumn {
 public:
  enum class Verdict : std::uint8_t { good, missing, foreign, not_utf8 };

  // Set in the id of a value that is not good, or that may come from a bare row or a later header.
  static constexpr std::uint32_t unusual = std::uint32_t{1} << 31;

  TextColumn(const TableRequest& request, Role role) : request_(&request), role_(role) {}

  // Ids stay valid from one file to the next.
  void start_file(const Layout& layout);
  // Returns whether any id is unusual.
  bool read(Slices raw, std::span<std::uint32_t> ids);

  // Frees the lookup table; ids and their values stay.
  void forget_spellings() { ids_ = {}; }

  // Several ids may have the same value, as "a" and a do. Values are escaped as fields of a key.
  const StringList& values() const { return values_; }
  Verdict verdict(std::uint32_t id) const { return verdicts_[id]; }

 private:
  std::uint32_t add(std::string_view raw);
  Verdict judge(std::string& value) const;

  const TableRequest* request_;
  Role role_;
  const Layout* layout_ = nullptr;
  Interner ids_;
  StringList values_;
  std::vector<Verdict> verdicts_;
  std::string scratch_;
};

// "'caf\xe9' is not UTF-8; ..."
std::string describe_wrong_encoding(std::string_view value, const TextForm& form);

}  // namespace stratfold
