#include "score/pairing/keyed_rows.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "base/exact/int128.hpp"
#include "base/io/threads.hpp"
#include "base/tally/hash.hpp"

namespace stratfold {

void KeyedRow::append(std::vector<std::uint64_t>& block, std::uint32_t line,
                      std::span<const std::string_view> texts) {
  std::size_t bytes = head_bytes;
  for (const std::string_view text : texts) bytes += text.size() + (text.size() < long_text ? 1 : 5);
  const std::size_t first = block.size();
  block.resize(first + (bytes + 7) / 8);
  char* at = reinterpret_cast<char*>(&block[first + 1]);
  const auto put = [&](const void* from, std::size_t size) {
    at = std::copy_n(static_cast<const char*>(from), size, at);
  };
  put(&line, sizeof line);
  for (const std::string_view text : texts) {
    const auto size = static_cast<std::uint32_t>(text.size());
    *at++ = static_cast<char>(std::min<std::uint32_t>(size, long_text));
    if (size >= long_text) put(&size, sizeof size);
    put(text.data(), size);
  }
}

std::uint32_t KeyedRow::line() const {
  std::uint32_t line = 0;
  std::memcpy(&line, words_ + 1, sizeof line);
  return line;
}

std::size_t KeyedRow::size(std::size_t texts) const {
  std::string_view text = key();
  while (--texts > 0) text = after(text);
  return (static_cast<std::size_t>(text.data() + text.size() - start()) + head_bytes + 7) / 8;
}

// Threads meet the table's rows in any order, so the earliest claim stays.
std::optional<Place> KeyedRow::claim(Place place) const {
  const std::uint64_t own = (std::uint64_t{place.chunk} << 32 | place.line) + 1;
  const std::atomic_ref earliest(words_[0]);
  std::uint64_t other = 0;
  while (!earliest.compare_exchange_strong(other, own, std::memory_order_relaxed) && other > own) {
  }
  if (other == 0) return std::nullopt;
  const std::uint64_t later = std::max(own, other) - 1;
  return Place{static_cast<std::uint32_t>(later >> 32), static_cast<std::uint32_t>(later)};
}

void KeyedRows::add_block(std::uint32_t chunk, std::span<const std::uint64_t> block, std::size_t rows) {
  constexpr std::size_t slab_words = std::size_t{4} << 20;
  const std::lock_guard lock(mutex_);
  if (slabs_.empty() || slabs_.back().capacity() - slabs_.back().size() < block.size())
    slabs_.emplace_back().reserve(std::max(block.size(), std::min(8 * size_, slab_words)));
  LargeVector<std::uint64_t>& slab = slabs_.back();
  slab.insert(slab.end(), block.begin(), block.end());
  blocks_.push_back({chunk, std::span(slab).last(block.size())});
  size_ += rows;
}

std::size_t KeyedRows::home_of(std::uint64_t hash) const {
  return static_cast<std::size_t>(Uint128{hash} * slots_.size() >> 64);
}

KeyedRows::Found KeyedRows::row_at(std::uint64_t slot) {
  const Block& block = blocks_[(slot >> (tag_bits + offset_bits)) - 1];
  return {KeyedRow(block.words.data() + (slot >> tag_bits) % (std::size_t{1} << offset_bits)), block.chunk};
}

// Of two rows with one key the earlier stays, and the later is returned.
std::optional<KeyedRows::Found> KeyedRows::insert(std::uint64_t hash, std::uint64_t entry) {
  for (std::size_t at = home_of(hash);; at = after(at)) {
    const std::atomic_ref slot(slots_[at]);
    std::uint64_t other = slot.load(std::memory_order_relaxed);
    if (other == 0 && slot.compare_exchange_strong(other, entry, std::memory_order_relaxed))
      return std::nullopt;
    if ((other ^ entry) % (1U << tag_bits) != 0 || row_at(other).row.key() != row_at(entry).row.key())
      continue;
    while (other > entry && !slot.compare_exchange_strong(other, entry, std::memory_order_relaxed)) {
    }
    return row_at(std::max(other, entry));
  }
}

std::optional<KeyedRows::Found> KeyedRows::index_block(std::size_t number) {
  constexpr std::size_t ahead = 32;
  const std::span<std::uint64_t> words = blocks_[number].words;
  std::optional<Found> repeated;
  for (std::size_t offset = 0; offset < words.size();) {
    std::array<std::pair<std::uint64_t, std::uint64_t>, ahead> waiting;
    std::size_t count = 0;
    for (; count < ahead && offset < words.size(); ++count) {
      const KeyedRow row(&words[offset]);
      const std::uint64_t hash = hash64(row.key());
      __builtin_prefetch(&slots_[home_of(hash)]);
      waiting[count] = {hash, ((number + 1) << offset_bits | offset) << tag_bits | hash % (1U << tag_bits)};
      offset += row.size(texts_);
    }
    for (const auto& [hash, entry] : std::span(waiting).first(count)) {
      const std::optional<Found> later = insert(hash, entry);
      if (later && (!repeated || later->place() < repeated->place())) repeated = later;
    }
  }
  return repeated;
}

std::optional<KeyedRows::Found> KeyedRows::index(std::size_t threads) {
  constexpr std::size_t rows_worth_a_thread = 20'000;
  std::ranges::stable_sort(blocks_, {}, &Block::chunk);
  slots_.resize(size_ + size_ / 2 + 1);
  std::optional<Found> repeated;
  std::atomic<std::size_t> next = 0;
  run_side_by_side(std::min(size_ / rows_worth_a_thread + 1, threads), [&](std::size_t /*thread*/) {
    for (std::size_t number = next++; number < blocks_.size(); number = next++) {
      const std::optional<Found> later = index_block(number);
      const std::lock_guard lock(mutex_);
      if (later && (!repeated || later->place() < repeated->place())) repeated = later;
    }
  });
  return repeated;
}

// Each step runs over the whole batch, so that its waits for memory overlap.
void KeyedRows::find_all(Slices keys, std::span<Found> found, std::vector<std::uint64_t>& hashes) {
  const auto candidate = [&](std::uint64_t hash, std::size_t at) {
    while (slots_[at] != 0 && (slots_[at] ^ hash) % (1U << tag_bits) != 0) at = after(at);
    return at;
  };
  hashes.resize(found.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    hashes[i] = hash64(keys[i]);
    __builtin_prefetch(&slots_[home_of(hashes[i])]);
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    const std::uint64_t slot = slots_[candidate(hashes[i], home_of(hashes[i]))];
    found[i] = slot == 0 ? Found() : row_at(slot);
    if (slot != 0) found[i].row.prefetch();
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (std::size_t at = home_of(hashes[i]); found[i].row && found[i].row.key() != keys[i]; at = after(at)) {
      at = candidate(hashes[i], at);
      found[i] = slots_[at] == 0 ? Found() : row_at(slots_[at]);
    }
  }
}

std::optional<KeyedRows::Found> KeyedRows::first(const std::function<bool(KeyedRow)>& test) {
  for (const Block& block : blocks_) {
    for (std::size_t offset = 0; offset < block.words.size();) {
      const KeyedRow row(&block.words[offset]);
      if (test(row)) return Found{row, block.chunk};
      offset += row.size(texts_);
    }
  }
  return std::nullopt;
}

}  // namespace stratfold
