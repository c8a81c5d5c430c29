#include "table/columns/key_coder.hpp"

#include <algorithm>

namespace stratfold {

void KeyCoder::read(std::size_t rows) {
  key_ids_.resize(std::max(key_ids_.size(), rows));
  ids_ = columns_.empty() ? key_ids_.data() : columns_.front().text->ids();
  for (std::size_t index = 1; index < columns_.size(); ++index) combine(columns_[index], rows);
}

// Extends each row's key by the column.
void KeyCoder::combine(KeyColumn& column, std::size_t rows) {
  if (!column.pair_ids) {
    if (column.pairs.size() + rows <= 32) return combine_few(column, rows);
    column.pair_ids = std::make_unique<Interner>();
    for (std::uint32_t id = 0; id < column.pairs.size(); ++id)
      column.pair_ids->find(column.pairs[id].earlier, column.pairs[id].value, [id] { return id; });
  }
  const std::uint32_t* const earlier = std::exchange(ids_, key_ids_.data());
  const std::uint32_t* const values = column.text->ids();
  for (std::size_t row = 0; row < rows; ++row) {
    const Pair pair{earlier[row], values[row]};
    key_ids_[row] = column.pair_ids->find(pair.earlier, pair.value, [&] {
      column.pairs.push_back(pair);
      return next_id(column.pairs.size() - 1);
    });
  }
}

// The same without a hash table, which would take most of the memory of a short table with many columns.
void KeyCoder::combine_few(KeyColumn& column, std::size_t rows) {
  const std::uint32_t* const earlier = std::exchange(ids_, key_ids_.data());
  for (std::size_t row = 0; row < rows; ++row) {
    const Pair pair{earlier[row], column.text->ids()[row]};
    key_ids_[row] = static_cast<std::uint32_t>(std::ranges::find(column.pairs, pair) - column.pairs.begin());
    if (key_ids_[row] == column.pairs.size()) column.pairs.push_back(pair);
  }
}

void KeyCoder::end_reading() {
  for (KeyColumn& column : columns_) column.pair_ids.reset();
}

std::size_t KeyCoder::size() const {
  if (columns_.empty()) return 1;
  return columns_.size() == 1 ? columns_.front().text->values().size() : columns_.back().pairs.size();
}

void KeyCoder::append_key(std::uint32_t id, std::string& key) const {
  const std::size_t columns = columns_.size();
  if (columns == 1) key += columns_.front().text->values()[id];
  if (columns <= 1) return;
  std::vector<std::uint32_t> values(columns);
  for (std::size_t index = columns - 1; index > 0; --index) {
    values[index] = columns_[index].pairs[id].value;
    id = columns_[index].pairs[id].earlier;
  }
  values.front() = id;
  for (std::size_t index = 0; index < columns; ++index) {
    if (index > 0) key += field_separator;
    key += columns_[index].text->values()[values[index]];
  }
}

}  // namespace stratfold
