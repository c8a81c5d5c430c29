// Numbers the combinations of values that a row's text columns hold.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "rows/text_column.hpp"

namespace stratfold {

// Ids are dense and one thread's own. Several may have the same key.
class KeyCoder {
 public:
  void add_column(TextColumn column) { columns_.push_back({std::move(column)}); }
  TextColumn& column(std::size_t index) { return columns_[index].text; }
  const TextColumn& column(std::size_t index) const { return columns_[index].text; }

  // Reads the first columns of the scanner's batch. Returns whether any value is unusual.
  bool read(const Scanner& scanner);
  // Each row's key, and its value in one column.
  const std::uint32_t* ids() const { return ids_; }
  std::uint32_t value_id(std::size_t column, std::size_t row) const {
    return columns_[column].value_ids[row] & ~TextColumn::unusual;
  }
  bool is_unusual(std::size_t column, std::size_t row) const {
    return (columns_[column].value_ids[row] & TextColumn::unusual) != 0;
  }

  // Frees what only reading needs.
  void end_reading();

  std::size_t size() const;
  // A lower bound on what all the keys take.
  std::size_t bytes() const { return columns_.empty() ? 0 : columns_.front().text.values().bytes(); }
  void append_key(std::uint32_t id, std::string& key) const;

 private:
  struct Pair {
    std::uint32_t earlier;  // the key of the columns before
    std::uint32_t value;
  };
  struct Column {
    TextColumn text;
    std::vector<std::uint32_t> value_ids;

    std::optional<Interner> pair_ids;
    std::vector<Pair> pairs;
  };

  void combine(Column& column);

  std::vector<Column> columns_;
  std::vector<std::uint32_t> key_ids_;
  const std::uint32_t* ids_ = nullptr;
};

}  // namespace stratfold
