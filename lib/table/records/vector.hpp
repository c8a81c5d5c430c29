// The values of one column in the rows of a batch, as raw fields.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "table/records/chunk.hpp"
#include "table/records/decimals.hpp"

namespace stratfold {

// A view. Any reader can ask it for a row's text; one that knows its kind can do less work.
class Vector {
 public:
  enum class Kind : std::uint8_t {
    text,        // a text for each row
    dictionary,  // a code for each row, and a text for each code
    constant,    // one text for all rows
    decimals,    // a number for each row
  };

  // Room for a vector that is made from another.
  struct Storage {
    std::vector<std::uint32_t> separators;
    std::vector<std::uint16_t> codes;
  };

  Vector() = default;
  static Vector of_texts(Slices texts) { return {Kind::text, texts}; }
  // The first of the slices.
  static Vector constant(Slices text) {
    return {Kind::constant, {text.text, text.separators, 0, text.length}};
  }
  // Vectors of one file and thread that have the same `serial` have the same entries.
  static Vector dictionary(Slices entries, std::uint32_t size, std::uint64_t serial,
                           const std::uint16_t* codes) {
    return {Kind::dictionary, entries, codes, size, serial};
  }
  static Vector of_decimals(const Decimals& decimals) {
    Vector vector(Kind::decimals, {});
    vector.decimals_ = &decimals;
    return vector;
  }

  Kind kind() const { return kind_; }
  std::string_view operator[](std::size_t row) const {
    return decimals_ ? (*decimals_)[row] : texts_[codes_ ? codes_[row] : row];
  }

  // For a dictionary.
  Slices entries() const { return texts_; }
  std::uint32_t entry_count() const { return entry_count_; }
  std::uint64_t serial() const { return serial_; }
  const std::uint16_t* codes() const { return codes_; }
  // For decimals.
  const Decimals::Values& decimals() const { return decimals_->values(); }

  // A text for each of the first `rows` rows, for a loop that can spare no branch.
  Slices slices(std::size_t rows, Storage& storage) const;
  // These rows alone.
  Vector select(std::span<const std::uint32_t> rows, Storage& storage) const;

 private:
  Vector(Kind kind, Slices texts, const std::uint16_t* codes = nullptr, std::uint32_t entry_count = 0,
         std::uint64_t serial = 0)
      : kind_(kind), entry_count_(entry_count), texts_(texts), codes_(codes), serial_(serial) {}

  Kind kind_ = Kind::text;
  std::uint32_t entry_count_ = 0;
  Slices texts_{};
  const std::uint16_t* codes_ = nullptr;
  std::uint64_t serial_ = 0;
  const Decimals* decimals_ = nullptr;
};

}  // namespace stratfold
