#include "base/tally/interner.hpp"

#include <chrono>

#include "base/diag/diagnostic.hpp"

namespace stratfold {

constexpr unsigned first_slot_bits = 2;

Interner::Interner() : slots_((std::size_t{1} << first_slot_bits) + 1) {
  const auto now = static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
  index_ = {slots_.data(), 64 - first_slot_bits, hash64("first", now), hash64("second", now)};
}

std::uint32_t Interner::insert(Slot& slot, const Probe& probe, std::string_view text, std::uint32_t id) {
  slot = {probe.first, probe.second, probe.length, id};
  if (probe.length > inline_bytes) {
    long_strings_.push_back(text);
    slot.second = long_strings_.size();
  }
  if (++used_ * 2 > capacity()) grow();
  return id;
}

// Each collision is a branch that cannot be predicted, so a small table may grow until it is nearly empty.
// But collisions must have cost more than the room does: a wide input has a table or two for each column.
std::uint32_t Interner::after_detour(std::uint32_t id) {
  const std::size_t slots_for_each = capacity() < 1 << 14 ? 256 : capacity() < 1 << 17 ? 8 : 2;
  if (used_ * slots_for_each > capacity() && ++detours_ > 64 + capacity()) grow();
  return id;
}

void Interner::grow() {
  LargeVector<Slot> old(capacity() * 2 + 1);
  old.swap(slots_);
  index_.slots = slots_.data();
  --index_.shift;
  detours_ = 0;
  for (const Slot& slot : old) {
    if (slot.length == vacant) continue;
    Slot* free = &index_.home({slot.first, slot.length > inline_bytes ? 0 : slot.second, slot.length});
    while (free->length != vacant) free = after(free);
    *free = slot;
  }
}

std::uint32_t next_id(std::size_t count) {
  if (count >= std::size_t{1} << 31)
    throw Error("there are over 2^31 distinct values", {"check the columns in use"});
  return static_cast<std::uint32_t>(count);
}

}  // namespace stratfold
