#include "split/methods/bundle_search.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "split/methods/bundle_placement.hpp"
#include "split/methods/bundle_tally.hpp"

namespace stratfold {
namespace {

using Parts = std::vector<std::uint16_t>;
using Weights = std::vector<std::uint64_t>;

void add_bundle(BundleCounts& bundles, const std::map<std::uint32_t, std::uint32_t>& rows_by_class) {
  for (const auto& [label, rows] : rows_by_class) bundles.cells.push_back({label, rows});
  bundles.starts.push_back(static_cast<std::uint32_t>(bundles.cells.size()));
}

// Sizes run from 1 to 2^(scales - 1), small ones more often.
void add_random_bundles(BundleCounts& bundles, std::size_t count, std::uint64_t scales, std::uint64_t seed) {
  Random random(seed);
  for (std::size_t bundle = 0; bundle < count; ++bundle) {
    std::map<std::uint32_t, std::uint32_t> rows;
    for (std::uint64_t left = 1 + random.below(std::uint64_t{1} << random.below(scales)); left > 0; --left) {
      ++rows[static_cast<std::uint32_t>(random.below(bundles.classes))];
    }
    add_bundle(bundles, rows);
  }
}

BundleCounts random_bundles(std::size_t count, std::uint32_t classes, std::uint64_t scales,
                            std::uint64_t seed) {
  BundleCounts bundles;
  bundles.classes = classes;
  add_random_bundles(bundles, count, scales, seed);
  return bundles;
}

Parts place(const BundleCounts& bundles, const Weights& weights, std::uint64_t seed) {
  Random random(seed);
  return place_bundles(bundles, weights, random);
}

// How far each class, and in a last row the size, is from its share of each part, times the weights' sum.
std::vector<std::vector<std::int64_t>> gaps(const BundleCounts& bundles, const Weights& weights,
                                            const Parts& parts) {
  const auto sum = static_cast<std::int64_t>(std::reduce(weights.begin(), weights.end()));
  std::vector result(bundles.classes + 1, std::vector<std::int64_t>(weights.size()));
  for (std::size_t bundle = 0; bundle < parts.size(); ++bundle) {
    for (const auto& [label, rows] : cells_of(bundles, bundle)) {
      for (std::size_t part = 0; part < weights.size(); ++part) {
        const std::int64_t gap =
            rows * ((part == parts[bundle] ? sum : 0) - static_cast<std::int64_t>(weights[part]));
        result[label][part] += gap;
        result.back()[part] += gap;
      }
    }
  }
  return result;
}

// The manual's cost, times 1024 and the square of the weights' sum.
std::int64_t cost(const BundleCounts& bundles, const Weights& weights, const Parts& parts) {
  const auto rows = gaps(bundles, weights, parts);
  const std::int64_t capped = std::min(bundles.classes, 32U);
  std::int64_t total = 0;
  for (const auto& row : rows) {
    for (const std::int64_t gap : row) total += gap * gap * (&row == &rows.back() ? capped * capped : 1024);
  }
  return total;
}

std::set<std::uint16_t> used(const Parts& parts) {
  return {parts.begin(), parts.end()};
}

std::int64_t least_cost(const BundleCounts& bundles, const Weights& weights) {
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  Parts parts(bundle_count(bundles));
  for (;;) {
    if (used(parts).size() == weights.size()) least = std::min(least, cost(bundles, weights, parts));
    auto digit = parts.begin();
    for (; digit != parts.end() && ++*digit == weights.size(); ++digit) *digit = 0;
    if (digit == parts.end()) return least;
  }
}

std::uint64_t digest(const Parts& parts) {
  std::uint64_t state = 0;
  for (const std::uint16_t part : parts) state = mix(state + part + 1);
  return state;
}

BOOST_AUTO_TEST_SUITE(bundle_search)

BOOST_AUTO_TEST_CASE(tiny_inputs_reach_the_optimum) {
  for (const Weights& weights : {Weights{1, 1}, Weights{1, 1, 1}, Weights{20, 80}, Weights{7, 2, 30}}) {
    for (std::uint32_t seed = 0; seed < 15; ++seed) {
      const BundleCounts bundles = random_bundles(3 + seed % 5, 1 + seed % 4, 6, seed);
      BOOST_TEST(cost(bundles, weights, place(bundles, weights, seed)) == least_cost(bundles, weights));
    }
  }
}

BOOST_AUTO_TEST_CASE(exactly_the_parts_with_a_weight_are_used) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    const BundleCounts bundles = random_bundles(3 + seed % 4, 2, 6, seed);
    BOOST_CHECK(used(place(bundles, {0, 1, 0, 1000, 1, 0}, seed)) == (std::set<std::uint16_t>{1, 3, 4}));
    BOOST_CHECK(used(place(bundles, {0, 9, 0}, seed)) == std::set<std::uint16_t>{1});
  }
  BOOST_TEST(place(random_bundles(1, 2, 6, 0), {5, 0}, 0) == Parts{0});
  BOOST_TEST(place(BundleCounts{}, {0, 0}, 0).empty());
  BOOST_TEST(used(place(random_bundles(10000, 3, 5, 0), Weights(10000, 1), 0)).size() == 10000U);
}

BOOST_AUTO_TEST_CASE(large_and_small_bundles_are_held_out_alike) {
  // The large bundles come first, where a sweep meets them before any other can make room.
  constexpr std::ptrdiff_t large = 4;
  constexpr std::ptrdiff_t small = 20000;  // too many to anneal, which keeps the test quick
  constexpr std::ptrdiff_t seeds = 100;
  BundleCounts bundles;
  bundles.classes = 2;
  for (std::uint32_t bundle = 0; bundle < large; ++bundle) add_bundle(bundles, {{0, 400 + bundle}, {1, 400}});
  add_random_bundles(bundles, small, 5, 1);
  std::ptrdiff_t large_held = 0;
  std::ptrdiff_t small_held = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const Parts parts = place(bundles, {20, 80}, seed);
    large_held += std::count(parts.begin(), parts.begin() + large, 0);
    small_held += std::count(parts.begin() + large, parts.end(), 0);
  }
  BOOST_TEST(std::abs(large_held - large * seeds / 5) <= 24);  // three standard deviations
  BOOST_TEST(std::abs(small_held - small * seeds / 5) <= small * seeds / 200);
}

BOOST_AUTO_TEST_CASE(seeds_give_different_assignments) {
  const BundleCounts bundles = random_bundles(30, 2, 3, 0);
  std::set<Parts> seen;
  for (std::uint64_t seed = 0; seed < 5; ++seed) seen.insert(place(bundles, {1, 4}, seed));
  BOOST_TEST(seen.size() == 5U);
}

BOOST_AUTO_TEST_CASE(many_small_bundles_come_within_a_row_of_every_share) {
  const BundleCounts bundles = random_bundles(30000, 4, 5, 0);
  const Weights weights{70, 20, 10};
  for (const auto& row : gaps(bundles, weights, place(bundles, weights, 0))) {
    for (const std::int64_t gap : row) BOOST_TEST(std::abs(gap) <= 100);
  }
}

BOOST_AUTO_TEST_CASE(tiny_classes_leave_the_sizes_near_their_shares) {
  const BundleCounts bundles = random_bundles(1000, 5000, 3, 0);
  const Weights weights{20, 80};
  BOOST_TEST(std::abs(gaps(bundles, weights, place(bundles, weights, 0)).back()[0]) <= 2 * 100);
}

BOOST_AUTO_TEST_CASE(the_largest_counts_do_not_overflow) {
  BundleCounts bundles;
  bundles.classes = 1;
  for (const std::uint32_t rows : {3'000'000'000U, 1'000'000'000U, 294'967'294U, 1U})
    add_bundle(bundles, {{0, rows}});
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    BOOST_TEST(place(bundles, {1'000'000'001, 3'294'967'294}, seed) == (Parts{1, 0, 1, 0}));
  }
}

BOOST_AUTO_TEST_CASE(hashed_and_dense_classes_count_alike) {
  constexpr std::size_t parts = 50;
  const std::vector<std::uint32_t> totals{1, 2, 7, 32, 33, 500};
  BundleTally tally(totals, parts);
  Random random(0);
  for (std::uint32_t label = 0; label < totals.size(); ++label) {
    Parts rows(totals[label], 0);
    tally.add(label, 0, totals[label]);
    for (int step = 0; step < 500; ++step) {
      std::uint16_t& row = rows[random.below(rows.size())];
      tally.remove(label, row, 1);
      row = static_cast<std::uint16_t>(random.below(parts));
      tally.add(label, row, 1);
      for (std::uint16_t part = 0; part < parts; ++part) {
        BOOST_REQUIRE_EQUAL(tally.count(label, part), std::ranges::count(rows, part));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(prices_match_the_change_in_cost) {
  Weights weights(20);
  std::iota(weights.begin(), weights.end(), 1);
  const std::int64_t scale = 2 * 210;  // twice the weights' sum
  for (const std::uint32_t classes : {3U, 60U}) {
    const BundleCounts bundles = random_bundles(50, classes, 6, 0);
    BundlePlacement placement(bundles, weights, Parts(50, 0));
    Random random(0);
    for (int step = 0; step < 200; ++step) {
      const std::size_t bundle = random.below(50);
      const std::size_t other = random.below(50);
      const auto to = static_cast<std::uint16_t>(random.below(weights.size()));
      Parts parts = placement.parts();
      if (parts[bundle] == to) continue;
      const std::int64_t before = cost(bundles, weights, parts);
      if (parts[bundle] != parts[other]) {
        std::swap(parts[bundle], parts[other]);
        BOOST_CHECK(placement.swap_cost(bundle, other) * scale == cost(bundles, weights, parts) - before);
      }
      const Int128 price = placement.move_cost(bundle, to);
      placement.move(bundle, to);
      BOOST_CHECK(price * scale == cost(bundles, weights, placement.parts()) - before);
    }
  }
}

// Users keep seeds: these results may never change.
BOOST_AUTO_TEST_CASE(golden_results) {
  BOOST_TEST(place(random_bundles(12, 3, 6, 1), {1, 1, 1}, 0) == (Parts{0, 1, 0, 1, 0, 0, 2, 0, 1, 2, 2, 1}));
  BOOST_TEST(digest(place(random_bundles(300, 4, 8, 2), {700, 0, 200, 100}, 7)) == 0xac60e8dc4dab1284U);
  BOOST_TEST(digest(place(random_bundles(200, 400, 5, 3), Weights(40, 1), 1)) == 0xcad3514e9f4f60bU);
  BOOST_TEST(digest(place(random_bundles(20000, 3, 9, 4), {12345, 54322}, 2)) == 0x72a720b2fff9669aU);
  BOOST_TEST(digest(place(random_bundles(30000, 50000, 6, 5), Weights(1000, 1), 3)) == 0x9ce3607e9f8209fdU);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold
