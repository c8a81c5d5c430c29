#include "quota/parts.hpp"

#include <algorithm>

#include "quota/apportion.hpp"
#include "quota/rounding.hpp"

namespace stratfold {
namespace {

// The rows of a class that `at_least` reserves for the first `served` parts in serving order.
std::uint64_t reserved(std::uint64_t count, std::size_t served, std::uint64_t at_least) {
  return served > count / at_least ? count : served * at_least;
}

std::uint64_t least_quota(std::uint64_t count, std::size_t part, std::size_t parts, std::uint64_t at_least) {
  const std::size_t before = (part + 1) % parts;
  return reserved(count, before + 1, at_least) - reserved(count, before, at_least);
}

bool keeps_at_least(const Plan& plan, Counts counts, std::size_t parts, std::uint64_t at_least) {
  for (std::size_t i = 0; i < counts.size(); ++i) {
    std::uint64_t kept = 0;
    for (const auto [part, rows] : plan.of(i))
      kept += std::min(rows, least_quota(counts[i], part, parts, at_least));
    if (kept < reserved(counts[i], parts, at_least)) return false;
  }
  return true;
}

// Apportions the held-out parts one by one, each leaving what the later ones and the rest must have.
Plan plan_in_turn(Counts counts, Counts sizes, std::uint64_t at_least) {
  const std::size_t parts = sizes.size();
  const std::vector<Integer> exact(counts.begin(), counts.end());
  std::vector<std::uint64_t> left(counts.begin(), counts.end());
  std::vector<std::pair<std::size_t, Quota>> given;
  for (std::size_t part = 0; part + 1 < parts; ++part) {
    Bounds bounds;
    for (std::size_t i = 0; at_least > 0 && i < counts.size(); ++i) {
      const std::uint64_t later =
          reserved(counts[i], parts, at_least) - reserved(counts[i], part + 2, at_least);
      bounds.lower.emplace_back(least_quota(counts[i], part, parts, at_least));
      bounds.upper.emplace_back(left[i] - later - reserved(counts[i], 1, at_least));
    }
    const auto quotas = at_least > 0 ? apportion(exact, sizes[part], bounds) : apportion(exact, sizes[part]);
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const std::uint64_t rows = quotas[i].to_count();
      if (rows > 0) given.emplace_back(i, Quota{static_cast<Part>(part), rows});
      left[i] -= rows;
    }
  }
  std::stable_sort(given.begin(), given.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  Plan plan;
  auto next = given.begin();
  for (std::size_t i = 0; i < counts.size(); ++i) {
    for (; next != given.end() && next->first == i; ++next) plan.add(next->second.part, next->second.rows);
    plan.add(parts - 1, left[i]);
    plan.end_class();
  }
  return plan;
}

}  // namespace

std::vector<std::uint64_t> least_sizes(Counts counts, std::size_t parts, std::uint64_t at_least) {
  std::vector<std::uint64_t> sizes(parts);
  for (std::uint64_t left : counts) {
    for (std::size_t served = 0; at_least > 0 && left > 0 && served < parts; ++served) {
      const std::uint64_t rows = std::min(left, at_least);
      sizes[(served + parts - 1) % parts] += rows;
      left -= rows;
    }
  }
  return sizes;
}

Plan plan_parts(Counts counts, Counts sizes, std::uint64_t at_least) {
  if (sizes.size() > 2) {
    Plan plan = round_shares(counts, sizes);
    if (at_least == 0 || keeps_at_least(plan, counts, sizes.size(), at_least)) return plan;
  }
  return plan_in_turn(counts, sizes, at_least);
}

Plan plan_folds(Counts counts, std::span<const Part> dealing_order) {
  const std::size_t folds = dealing_order.size();
  Plan plan;
  std::size_t next = 0;
  std::vector<Part> spare;
  for (const std::uint64_t count : counts) {
    spare.resize(count % folds);
    for (Part& fold : spare) fold = dealing_order[next++ % folds];
    std::sort(spare.begin(), spare.end());
    if (count < folds) {
      for (const Part fold : spare) plan.add(fold, 1);
    } else {
      for (std::size_t fold = 0; fold < folds; ++fold) {
        plan.add(fold, count / folds + std::binary_search(spare.begin(), spare.end(), fold));
      }
    }
    plan.end_class();
  }
  return plan;
}

Plan plan_per_class(Counts counts, std::uint64_t rows) {
  Plan plan;
  for (const std::uint64_t count : counts) {
    plan.add(0, std::min(count, rows));
    plan.add(1, count - std::min(count, rows));
    plan.end_class();
  }
  return plan;
}

}  // namespace stratfold
