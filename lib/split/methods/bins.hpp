// Cuts a numeric label at its quantiles.
#pragma once

#include <cstdint>
#include <vector>

#include "base/exact/histogram.hpp"
#include "base/tally/tally.hpp"

namespace stratfold {

// A value's bin is floor(bins * (smaller rows + equal rows / 2) / all rows), so equal values share one.
class Bins {
 public:
  // The rows of each key and bin are left in `classes`, the bin's number being put into the key as field
  // `position`. The keys have `fields` fields before that.
  Bins(Tally<Histogram> values, std::uint64_t bins, std::size_t fields, std::size_t position,
       Tally<std::uint64_t>& classes);

  std::uint64_t of(const Number& value) const;
  std::string class_key(std::string_view key, std::uint64_t bin) const;

 private:
  std::size_t fields_;
  std::size_t position_;
  std::vector<Ordinal> least_values_;  // of the bins that have rows
  std::vector<std::uint64_t> numbers_;
};

}  // namespace stratfold
