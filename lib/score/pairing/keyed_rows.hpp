// The partners in memory, found by key. A row takes 26 bytes beside its key and values, and up
// to 7 for alignment.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/exact/large_vector.hpp"
#include "table/records/chunk.hpp"

namespace stratfold {

// A view of one stored row: its key, then its values.
class KeyedRow {
 public:
  KeyedRow() = default;
  explicit KeyedRow(std::uint64_t* words) : words_(words) {}
  explicit operator bool() const { return words_ != nullptr; }

  // Adds a row to a block; `line` is within its chunk.
  static void append(std::vector<std::uint64_t>& block, std::uint32_t line,
                     std::span<const std::string_view> texts);

  [[gnu::always_inline]] void prefetch() const {
    __builtin_prefetch(words_);
    __builtin_prefetch(words_ + 4);
  }
  std::uint32_t line() const;
  std::string_view key() const { return text_at(start()); }
  // The text after this one of the row's.
  static std::string_view after(std::string_view text) { return text_at(text.data() + text.size()); }
  // In words, for a row of so many texts.
  std::size_t size(std::size_t texts) const;

  // Says that the table's row at `place` has this key. Returns the later of that and the earliest other
  // claim.
  std::optional<Place> claim(Place place) const;
  bool is_claimed() const { return words_[0] != 0; }

 private:
  static constexpr std::size_t head_bytes = 12;    // the claim and the line
  static constexpr unsigned char long_text = 255;  // as a length: four more bytes have it

  const char* start() const { return reinterpret_cast<const char*>(words_) + head_bytes; }
  static std::string_view text_at(const char* at) {
    std::uint32_t size = static_cast<unsigned char>(*at++);
    if (size < long_text) return {at, size};
    std::memcpy(&size, at, sizeof size);
    return {at + sizeof size, size};
  }

  std::uint64_t* words_ = nullptr;
};

class KeyedRows {
 public:
  struct Found {
    KeyedRow row;
    std::uint32_t chunk = 0;

    Place place() const { return {chunk, row.line()}; }
  };

  static constexpr std::size_t block_words = std::size_t{1} << 20;

  // Each row has so many texts, the key included.
  explicit KeyedRows(std::size_t texts) : texts_(texts) {}

  // On any thread. A chunk's blocks come in order, and each row starts within block_words.
  void add_block(std::uint32_t chunk, std::span<const std::uint64_t> block, std::size_t rows);
  // Call after the last block. Returns the first row that repeats a key, if one does.
  std::optional<Found> index(std::size_t threads);

  std::size_t size() const { return size_; }
  // Sets found[i] for keys[i]; a key that is not there gets an empty row.
  void find_all(Slices keys, std::span<Found> found, std::vector<std::uint64_t>& hashes);
  // The first row in the file that passes the test.
  std::optional<Found> first(const std::function<bool(KeyedRow)>& test);

 private:
  struct Block {
    std::uint32_t chunk;
    std::span<std::uint64_t> words;  // in a slab
  };
  static constexpr int offset_bits = 20;
  static constexpr int tag_bits = 18;

  std::size_t home_of(std::uint64_t hash) const;
  std::size_t after(std::size_t slot) const { return slot + 1 == slots_.size() ? 0 : slot + 1; }
  Found row_at(std::uint64_t slot);
  std::optional<Found> insert(std::uint64_t hash, std::uint64_t entry);
  std::optional<Found> index_block(std::size_t number);

  std::size_t texts_;
  std::mutex mutex_;
  std::vector<LargeVector<std::uint64_t>> slabs_;  // none grows past its first capacity
  std::vector<Block> blocks_;
  std::size_t size_ = 0;
  // 1 + a block's number, a row's offset in it, and the low bits of the key's hash; or 0.
  LargeVector<std::uint64_t> slots_;
};

}  // namespace stratfold
