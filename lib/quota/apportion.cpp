#include "quota/apportion.hpp"

#include <algorithm>

namespace stratfold {
namespace {

struct Claim {
  Integer remainder;
  std::size_t index;
};

void serve_largest(std::vector<Claim> claims, const Integer& size, std::vector<Integer>& quotas) {
  const auto served = claims.begin() + static_cast<std::ptrdiff_t>((size - total(quotas)).to_count());
  std::nth_element(claims.begin(), served, claims.end(), [](const Claim& a, const Claim& b) {
    return a.remainder != b.remainder ? a.remainder > b.remainder : a.index < b.index;
  });
  for (auto claim = claims.begin(); claim != served; ++claim) quotas[claim->index] += 1;
}

// Returns the floors of the exact shares, and leaves a claim for every class.
std::vector<Integer> floor_shares(std::span<const Integer> counts, const Integer& size,
                                  std::vector<Claim>& claims) {
  const Integer rows = total(counts);
  std::vector<Integer> floors;
  floors.reserve(counts.size());
  claims.reserve(counts.size());
  for (const Integer& count : counts) {
    const Integer share = count * size;
    floors.push_back(share / rows);
    claims.push_back({share - floors.back() * rows, claims.size()});
  }
  return floors;
}

}  // namespace

Integer total(std::span<const Integer> counts) {
  Integer sum;
  for (const Integer& count : counts) sum += count;
  return sum;
}

Bounds at_least_bounds(std::span<const Integer> counts, const Integer& at_least) {
  Bounds bounds;
  for (const Integer& count : counts) {
    bounds.upper.push_back(std::max<Integer>(count - at_least, 0));
    bounds.lower.push_back(std::min(at_least, bounds.upper.back()));
  }
  return bounds;
}

std::vector<Integer> apportion(std::span<const Integer> counts, const Integer& size) {
  std::vector<Claim> claims;
  std::vector<Integer> quotas = floor_shares(counts, size, claims);
  serve_largest(std::move(claims), size, quotas);
  return quotas;
}

// Moving rows one at a time could take for ever with large weights. But that process fills level by level:
// every class that is free to reaches floor + t before any reaches floor + t + 1. So search for the last
// whole level, and give out the rest by remainder.
std::vector<Integer> apportion(std::span<const Integer> counts, const Integer& size, const Bounds& bounds) {
  std::vector<Claim> claims;
  const std::vector<Integer> floors = floor_shares(counts, size, claims);
  const auto quota_at = [&](std::size_t i, const Integer& level) -> Integer {
    return std::clamp(floors[i] + level, bounds.lower[i], bounds.upper[i]);
  };
  const auto fits = [&](const Integer& level) {
    Integer sum;
    for (std::size_t i = 0; i < floors.size(); ++i) sum += quota_at(i, level);
    return sum <= size;
  };
  if (total(bounds.upper) == size) return bounds.upper;

  Integer low = 0;
  Integer high = 1;
  while (!fits(low)) low = low * 2 - 1;
  while (fits(high)) high = high * 2;
  while (high - low > 1) {
    Integer middle = (low + high) / 2;
    (fits(middle) ? low : high) = middle;
  }
  std::vector<Integer> quotas;
  for (std::size_t i = 0; i < floors.size(); ++i) quotas.push_back(quota_at(i, low));
  std::erase_if(claims,
                [&](const Claim& claim) { return quota_at(claim.index, high) == quotas[claim.index]; });
  serve_largest(std::move(claims), size, quotas);
  return quotas;
}

}  // namespace stratfold
