#include "split/methods/label_search.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <map>
#include <numeric>

#include "base/exact/fraction.hpp"

namespace stratfold {
namespace {

BOOST_AUTO_TEST_SUITE(label_search)

// Label l is in one row of l + 2, so some rows have none.
RowLabels random_sets(std::size_t rows, std::uint32_t labels, Random& random) {
  RowLabels sets{.classes = labels, .cells = {}};
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::uint32_t label = 0; label < labels; ++label) {
      if (random.below(label + 2) == 0) sets.cells.push_back(label);
    }
    sets.starts.push_back(static_cast<std::uint32_t>(sets.cells.size()));
  }
  return sets;
}

// Part p has sizes[p] rows, one after the other.
std::vector<Part> in_blocks(const std::vector<std::uint64_t>& sizes) {
  std::vector<Part> parts;
  for (std::size_t part = 0; part < sizes.size(); ++part)
    parts.insert(parts.end(), sizes[part], static_cast<Part>(part));
  return parts;
}

// By label, then by part.
std::vector<std::vector<std::uint64_t>> recount(const RowLabels& sets, const std::vector<Part>& parts,
                                                std::size_t part_count) {
  std::vector counts(sets.classes, std::vector<std::uint64_t>(part_count));
  for (std::size_t row = 0; row < parts.size(); ++row) {
    for (std::size_t cell = sets.starts[row]; cell < sets.starts[row + 1]; ++cell)
      ++counts[sets.cells[cell]][parts[row]];
  }
  return counts;
}

// The cost of the specification, times the square of the rows.
Integer specified_cost(const RowLabels& sets, const std::vector<Part>& parts,
                       const std::vector<std::uint64_t>& sizes) {
  Integer cost;
  for (const std::vector<std::uint64_t>& counts : recount(sets, parts, sizes.size())) {
    const std::uint64_t total = std::reduce(counts.begin(), counts.end());
    for (std::size_t part = 0; total > 0 && part < sizes.size(); ++part) {
      const Integer off = Integer(counts[part]) * parts.size() - Integer(total) * sizes[part];
      cost += off * off * ((std::uint64_t{1} << 40) / total);
    }
  }
  return cost;
}

BOOST_AUTO_TEST_CASE(keeps_the_sizes_and_reports_the_true_counts) {
  Random random(1);
  for (const std::size_t part_count : {2U, 7U, 90U}) {
    std::vector<std::uint64_t> sizes(part_count);
    for (std::uint64_t& size : sizes) size = random.below(9);
    std::vector<Part> parts = in_blocks(sizes);
    const RowLabels sets = random_sets(parts.size(), 40, random);
    const Plan plan = balance_labels(sets, sizes, parts, random);

    std::vector reported(sets.classes, std::vector<std::uint64_t>(part_count));
    for (std::size_t label = 0; label < plan.classes(); ++label) {
      BOOST_TEST(std::ranges::is_sorted(plan.of(label), {}, &Quota::part));
      for (const auto [part, rows] : plan.of(label)) reported[label][part] = rows;
    }
    BOOST_TEST((reported == recount(sets, parts, part_count)));
    std::ranges::sort(parts);
    BOOST_TEST(parts == in_blocks(sizes));
  }
}

BOOST_AUTO_TEST_CASE(ends_where_no_exchange_helps) {
  Random random(2);
  const std::vector<std::uint64_t> sizes{2, 3, 5};
  for (int trial = 0; trial < 30; ++trial) {
    std::vector<Part> parts = in_blocks(sizes);
    const RowLabels sets = random_sets(parts.size(), 6, random);
    balance_labels(sets, sizes, parts, random);
    const Integer cost = specified_cost(sets, parts, sizes);
    for (std::size_t one = 0; one < parts.size(); ++one) {
      for (std::size_t other = 0; other < one; ++other) {
        std::vector<Part> changed = parts;
        std::swap(changed[one], changed[other]);
        BOOST_CHECK_MESSAGE((specified_cost(sets, changed, sizes) >= cost), "trial " << trial);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(deals_sparse_labels_to_within_a_row) {
  Random random(3);
  std::vector<Part> parts = in_blocks(std::vector<std::uint64_t>(5, 300));
  const RowLabels sets = random_sets(parts.size(), 30, random);
  balance_labels(sets, std::vector<std::uint64_t>(5, 1), parts, random);
  for (const std::vector<std::uint64_t>& counts : recount(sets, parts, 5))
    BOOST_TEST(std::ranges::max(counts) - std::ranges::min(counts) <= 1U);
}

BOOST_AUTO_TEST_CASE(a_bundle_moves_alone_but_leaves_no_part_empty) {
  // Four bundles of two rows of one label; class 1 is the size.
  BundleCounts bundles{.classes = 2, .cells = {}};
  for (std::uint32_t bundle = 1; bundle <= 4; ++bundle) {
    bundles.cells.insert(bundles.cells.end(), {{0, 2}, {1, 2}});
    bundles.starts.push_back(2 * bundle);
  }
  Random random(4);
  std::vector<Part> parts{0, 0, 0, 1};
  balance_labels(bundles, std::vector<std::uint64_t>{1, 1}, parts, random);
  BOOST_TEST(std::ranges::count(parts, 1) == 2);
  balance_labels(bundles, std::vector<std::uint64_t>{99, 1}, parts, random);
  BOOST_TEST(std::ranges::count(parts, 1) == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold
