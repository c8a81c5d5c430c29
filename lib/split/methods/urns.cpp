#include "split/methods/urns.hpp"

namespace stratfold {

Urns::Urns(const Plan& plan, Random random) : random_(random) {
  starts_.push_back(0);
  for (std::size_t index = 0; index < plan.classes(); ++index) {
    const std::span<const Quota> quotas = plan.of(index);
    const std::size_t start = parts_.size();
    for (const Quota& quota : quotas) parts_.push_back(quota.part);
    left_.resize(parts_.size());
    left_[start] = build(quotas, start);
    starts_.push_back(parts_.size());
  }
}

std::uint64_t Urns::build(std::span<const Quota> quotas, std::size_t low) {
  if (quotas.size() == 1) return quotas.front().rows;
  const std::size_t half = quotas.size() / 2;
  const std::uint64_t lower = left_[low + half] = build(quotas.first(half), low);
  return lower + build(quotas.subspan(half), low + half);
}

bool Urns::draw(std::span<const Tag> classes, Part* parts, std::size_t stride) {
  Random random = random_;  // local copies can stay in registers
  std::uint64_t* const left = left_.data();
  const std::size_t* const starts = starts_.data();
  const Part* const part_of_quota = parts_.data();
  constexpr std::size_t lookahead = 12;
  const bool many_classes = left_.size() > 1 << 14;  // for the cache
  for (std::size_t row = 0; row < classes.size(); ++row) {
    if (many_classes && row + 2 * lookahead < classes.size()) {
      const Tag later = classes[row + 2 * lookahead];
      const Tag sooner = classes[row + lookahead];
      if (later != no_tag) __builtin_prefetch(&starts[later]);
      if (sooner != no_tag) {
        __builtin_prefetch(&left[starts[sooner]]);
        __builtin_prefetch(&part_of_quota[starts[sooner]]);
      }
    }
    const Tag label = classes[row];
    if (label == no_tag) continue;
    std::size_t low = starts[label];
    std::size_t high = starts[label + 1];
    if (left[low] == 0) return false;
    std::uint64_t draw = random.below(left[low]--);
    while (high - low > 1) {
      const std::size_t middle = low + (high - low) / 2;
      const std::uint64_t upper =
          -std::uint64_t{draw >= left[middle]};  // a mask: a branch would be a coin toss
      draw -= left[middle] & upper;
      left[middle] += ~upper;
      low += (middle - low) & upper;
      high -= (high - middle) & ~upper;
    }
    parts[row * stride] = part_of_quota[low];
  }
  random_ = random;
  return true;
}

}  // namespace stratfold
