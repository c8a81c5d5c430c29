#include "split/time/packed_times.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace stratfold {
namespace {

constexpr unsigned size_bits = 2;

template <class Value>
Value take_packed(const char*& at) {
  Value value{};
  std::memcpy(&value, std::exchange(at, at + sizeof value), sizeof value);
  return value;
}

}  // namespace

void PackedTimes::link(Block* first, Block* last) {
  (last_ ? last_->next : first_) = first;
  last_ = last;
}

template <class Value>
void PackedTimes::put(Reading reading, Size size, const Value& value, std::pmr::memory_resource& arena) {
  if (!last_ || last_->used + 1 + sizeof value > last_->bytes.size()) {
    auto* const block = std::pmr::polymorphic_allocator<>(&arena).new_object<Block>();
    link(block, block);
  }
  char* const at = last_->bytes.data() + last_->used;
  last_->used += 1 + sizeof value;
  *at = static_cast<char>(static_cast<unsigned>(reading) << size_bits | static_cast<unsigned>(size));
  std::memcpy(at + 1, &value, sizeof value);
}

void PackedTimes::add(Reading reading, const Time& time, std::pmr::memory_resource& arena) {
  if (time.rest != 0) return put(reading, Size::whole, time, arena);
  const auto narrow = static_cast<std::int64_t>(time.nanos);
  if (narrow != time.nanos) return put(reading, Size::nanos_128, time.nanos, arena);
  put(reading, Size::nanos_64, narrow, arena);
}

void PackedTimes::add(const Stamp& stamp, std::pmr::memory_resource& arena) {
  ++rows_;
  add(stamp.shape.reading, stamp.time, arena);
  if (stamp.shape.other != Reading::none) add(stamp.shape.other, stamp.by(stamp.shape.other), arena);
}

void PackedTimes::merge(PackedTimes&& other) {
  rows_ += other.rows_;
  if (other.first_) link(other.first_, other.last_);
  other = {};
}

void PackedTimes::fetch(std::span<const PackedTimes> groups) {
  std::array<const Block*, most_fetched> blocks{};
  for (std::size_t i = 0; i < std::min(groups.size(), most_fetched); ++i) blocks[i] = groups[i].first_;
  for (int depth = 0; depth < 16; ++depth) {
    for (const Block*& block : blocks) {
      if (block) __builtin_prefetch(block = block->next);
    }
  }
}

void PackedTimes::unpack(Reading reading, std::vector<Time>& times) const {
  times.clear();
  for (const Block* block = first_; block; block = block->next) {
    for (const char* at = block->bytes.data(); at != block->bytes.data() + block->used;) {
      const auto head = take_packed<std::uint8_t>(at);
      const auto size = static_cast<Size>(head % (1U << size_bits));
      const Time time = size == Size::nanos_64    ? Time{take_packed<std::int64_t>(at)}
                        : size == Size::nanos_128 ? Time{take_packed<Int128>(at)}
                                                  : take_packed<Time>(at);
      if (static_cast<Reading>(head >> size_bits) == reading) times.push_back(time);
    }
  }
}

}  // namespace stratfold
