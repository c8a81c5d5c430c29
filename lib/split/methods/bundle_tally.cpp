#include "split/methods/bundle_tally.hpp"

#include <algorithm>

namespace stratfold {

BundleTally::BundleTally(std::span<const std::uint32_t> totals, std::size_t parts) : parts_(parts) {
  classes_.reserve(totals.size());
  std::size_t slots = 0;
  for (const std::uint32_t total : totals) {
    const std::size_t width = std::min(parts, std::size_t{total} * 3 / 2 + 1);
    classes_.push_back({slots, static_cast<std::uint32_t>(width), total});
    slots += width;
  }
  slots_.resize(slots);
}

void BundleTally::add(std::uint32_t label, std::uint16_t part, std::uint32_t rows) {
  const Class& entry = classes_[label];
  if (is_dense(entry)) {
    slots_[entry.first + part] += rows;
    return;
  }
  std::uint32_t& held = slots_[entry.first + find(entry, part)];
  held = (held | std::uint32_t{part} << count_bits) + rows;
}

void BundleTally::remove(std::uint32_t label, std::uint16_t part, std::uint32_t rows) {
  const Class& entry = classes_[label];
  if (is_dense(entry)) {
    slots_[entry.first + part] -= rows;
    return;
  }
  const std::uint32_t slot = find(entry, part);
  slots_[entry.first + slot] -= rows;
  if ((slots_[entry.first + slot] & count_mask) == 0) release(entry, slot);
}

Plan BundleTally::plan(std::size_t classes) const {
  Plan plan;
  std::vector<std::uint32_t> held;
  for (const Class& entry : std::span(classes_).first(classes)) {
    const std::span<const std::uint32_t> table(&slots_[entry.first], entry.width);
    if (is_dense(entry)) {
      for (std::size_t part = 0; part < parts_; ++part) plan.add(part, table[part]);
    } else {
      held.assign(table.begin(), table.end());
      std::sort(held.begin(), held.end());
      for (const std::uint32_t slot : held) plan.add(slot >> count_bits, slot & count_mask);
    }
    plan.end_class();
  }
  return plan;
}

// Frees a slot, and pulls back the entries after it that a search would no longer reach.
void BundleTally::release(const Class& entry, std::uint32_t hole) {
  const std::span<std::uint32_t> table(&slots_[entry.first], entry.width);
  const auto steps = [&](std::uint32_t from, std::uint32_t to) {
    return to >= from ? to - from : to + entry.width - from;
  };
  for (std::uint32_t slot = after(entry, hole); table[slot] != 0; slot = after(entry, slot)) {
    if (steps(home(entry, table[slot] >> count_bits), slot) < steps(hole, slot)) continue;
    table[hole] = table[slot];
    hole = slot;
  }
  table[hole] = 0;
}

}  // namespace stratfold
