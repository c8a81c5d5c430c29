#include "rows/key_coder.hpp"

namespace stratfold {

bool KeyCoder::read(const Scanner& scanner) {
  const std::size_t rows = scanner.size();
  key_ids_.resize(std::max(key_ids_.size(), rows));
  ids_ = key_ids_.data();
  bool unusual = false;
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    Column& column = columns_[index];
    column.value_ids.resize(rows);
    unusual |= column.text.read(scanner.column(index), column.value_ids);
    if (index > 0) {
      combine(column);
    } else if (unusual) {
      std::transform(column.value_ids.begin(), column.value_ids.end(), key_ids_.begin(),
                     [](std::uint32_t id) { return id & ~TextColumn::unusual; });
    } else {
      ids_ = column.value_ids.data();
    }
  }
  return unusual;
}

// Extends each row's key by the column.
void KeyCoder::combine(Column& column) {
  if (!column.pair_ids) column.pair_ids.emplace();
  const std::uint32_t* const earlier = std::exchange(ids_, key_ids_.data());
  for (std::size_t row = 0; row < column.value_ids.size(); ++row) {
    const Pair pair{earlier[row], column.value_ids[row] & ~TextColumn::unusual};
    key_ids_[row] = column.pair_ids->find(pair.earlier, pair.value, [&] {
      column.pairs.push_back(pair);
      return next_id(column.pairs.size() - 1);
    });
  }
}

void KeyCoder::end_reading() {
  for (Column& column : columns_) {
    column.text.forget_spellings();
    column.pair_ids.reset();
  }
}

std::size_t KeyCoder::size() const {
  if (columns_.empty()) return 1;
  return columns_.size() == 1 ? columns_.front().text.values().size() : columns_.back().pairs.size();
}

void KeyCoder::append_key(std::uint32_t id, std::string& key) const {
  const std::size_t columns = columns_.size();
  if (columns == 1) key += columns_.front().text.values()[id];
  if (columns <= 1) return;
  std::vector<std::uint32_t> values(columns);
  for (std::size_t index = columns - 1; index > 0; --index) {
    values[index] = columns_[index].pairs[id].value;
    id = columns_[index].pairs[id].earlier;
  }
  values.front() = id;
  for (std::size_t index = 0; index < columns; ++index) {
    if (index > 0) key += field_separator;
    key += columns_[index].text.values()[values[index]];
  }
}

}  // namespace stratfold
