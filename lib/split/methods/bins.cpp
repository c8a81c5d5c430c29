#include "split/methods/bins.hpp"

#include <algorithm>

namespace stratfold {

Bins::Bins(Tally<Histogram> values, std::uint64_t bins, std::size_t fields, std::size_t position,
           Tally<std::uint64_t>& classes)
    : fields_(fields), position_(position) {
  std::vector<Histogram::Cursor> cursors;
  std::uint64_t total = 0;
  for (Histogram& histogram : values.cells()) {
    cursors.emplace_back(histogram);
    total += histogram.rows();
  }
  StringList keys;
  std::vector<std::uint64_t> counts;
  std::vector<std::size_t> latest_class(cursors.size());  // 1 + its index, for each key
  std::size_t first_class_of_bin = 0;
  std::uint64_t smaller = 0;
  std::vector<std::pair<std::size_t, std::uint64_t>> here;  // the keys that have a value, and their rows
  Ordinal value;
  for (MergedCursors merged(cursors); !merged.done(); here.clear()) {
    std::uint64_t equal = 0;
    merged.take_least(value, [&](const Histogram::Cursor& cursor) {
      here.emplace_back(&cursor - cursors.data(), cursor.rows());
      equal += cursor.rows();
    });
    const auto bin = static_cast<std::uint64_t>(Uint128{bins} * (2 * smaller + equal) / (2 * total));
    smaller += equal;
    if (numbers_.empty() || numbers_.back() != bin) {
      numbers_.push_back(bin);
      least_values_.push_back(value);
      first_class_of_bin = counts.size();
    }
    for (const auto& [i, rows] : here) {
      if (latest_class[i] <= first_class_of_bin) {
        keys.push_back(class_key(values.keys()[i], bin));
        counts.push_back(0);
        latest_class[i] = counts.size();
      }
      counts[latest_class[i] - 1] += rows;
    }
  }
  classes = Tally<std::uint64_t>(keys, std::move(counts));
}

std::uint64_t Bins::of(const Number& value) const {
  const auto above = std::upper_bound(least_values_.begin() + 1, least_values_.end(), Ordinal::of(value));
  return numbers_[static_cast<std::size_t>(above - least_values_.begin()) - 1];
}

std::string Bins::class_key(std::string_view key, std::uint64_t bin) const {
  std::vector<std::string> values = key_values(key);
  values.resize(fields_);
  values.insert(values.begin() + static_cast<std::ptrdiff_t>(position_), std::to_string(bin));
  return make_key(values);
}

}  // namespace stratfold
