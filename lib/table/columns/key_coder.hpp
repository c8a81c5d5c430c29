// Numbers the combinations of values that a row's text columns hold.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "table/columns/text_column.hpp"

namespace stratfold {

// Ids are dense and one thread's own. Several may have the same key.
class KeyCoder {
 public:
  // The column must outlive the coder.
  void add_column(const TextColumn& column) { columns_.push_back({&column}); }

  // Call once the columns have read a batch.
  void read(std::size_t rows);
  // Each row's key.
  const std::uint32_t* ids() const { return ids_; }

  // Frees what only reading needs.
  void end_reading();

  std::size_t columns() const { return columns_.size(); }
  std::size_t size() const;
  // A lower bound on what all the keys take.
  std::size_t bytes() const { return columns_.empty() ? 0 : columns_.front().text->values().bytes(); }
  void append_key(std::uint32_t id, std::string& key) const;

 private:
  struct Pair {
    std::uint32_t earlier;  // the key of the columns before
    std::uint32_t value;

    bool operator==(const Pair&) const = default;
  };
  struct KeyColumn {
    const TextColumn* text;

    std::unique_ptr<Interner> pair_ids;
    std::vector<Pair> pairs;
  };

  void combine(KeyColumn& column, std::size_t rows);
  void combine_few(KeyColumn& column, std::size_t rows);

  std::vector<KeyColumn> columns_;
  std::vector<std::uint32_t> key_ids_;
  const std::uint32_t* ids_ = nullptr;
};

}  // namespace stratfold
