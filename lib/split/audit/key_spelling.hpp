// Spellings of a key that may hide a leak: 7.0 or 007 for 7, and 1.23457E+17, which a spreadsheet has
// rounded.
#pragma once

#include <optional>
#include <string>

#include "table/columns/identity.hpp"

namespace stratfold {

struct OddSpelling {
  // If a number in the key is not written in the plain way: the digest that the key would then have.
  std::optional<Digest> plain;
  bool rounded = false;
};

// One thread's.
class KeySpellingCheck {
 public:
  // Nothing for most keys.
  std::optional<OddSpelling> operator()(const IdentityColumn& key, std::size_t row, const Spelling& spelling);

 private:
  std::string scratch_;
  std::string joined_;
};

}  // namespace stratfold
