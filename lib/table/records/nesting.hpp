// What becomes of an array or an object in a column, for the formats that have such values.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "table/records/binding.hpp"

namespace stratfold {

enum class Nesting : std::uint8_t {
  refused,  // the row is bad
  labels,   // an array is a list field; an object is refused
  text,     // its canonical JSON, as in a key
  ignored,  // the field is absent, and never makes its row bad
};

Nesting nesting_of(const Field& field, const TableRequest& request);

// For an array where the use needs one value. The items are JSON tokens, so a string has its quotes, and of
// an array or an object the first byte will do.
Cures cures_for_array(const std::string& name, std::span<const std::string_view> items, const ColumnUse& use);

// For one of a layout's spread_arrays that has `length` elements in some row, and `first_length` in the
// first.
Diagnostic diagnose_array_length(const std::string& name, std::size_t length, std::size_t first_length);

}  // namespace stratfold
