#include <boost/test/unit_test.hpp>
#include <numeric>

#include "quota/apportion.hpp"
#include "quota/parts.hpp"
#include "quota/share.hpp"
#include "reference.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(quotas)

namespace {

using Sizes = std::vector<std::uint64_t>;

std::uint64_t sum_of(const Sizes& values) {
  return std::accumulate(values.begin(), values.end(), std::uint64_t{0});
}

Sizes random_counts(Random& random, std::uint64_t most_classes) {
  Sizes counts(1 + random.below(most_classes));
  const std::uint64_t largest = 1 + random.below(random.below(2) == 0 ? 5 : 60);
  for (std::uint64_t& count : counts) count = 1 + random.below(largest);
  return counts;
}

Sizes random_sizes(Random& random, std::uint64_t rows, std::size_t parts) {
  Sizes cuts{rows};
  while (cuts.size() < parts) cuts.push_back(random.below(rows + 1));
  std::sort(cuts.begin(), cuts.end());
  std::adjacent_difference(cuts.begin(), cuts.end(), cuts.begin());
  return cuts;
}

// The rule as the manual words it, a row at a time.
std::vector<Integer> by_the_book(const std::vector<Integer>& counts, const Integer& size,
                                 const Bounds& bounds) {
  std::vector<Integer> quotas;
  std::vector<Rational> shares;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    shares.push_back(rational({counts[i] * size, total(counts)}));
    quotas.push_back(
        std::clamp(*Integer::parse(floor_of(shares[i]).str()), bounds.lower[i], bounds.upper[i]));
  }
  while (total(quotas) != size) {
    const int step = total(quotas) < size ? 1 : -1;
    const auto claim = [&](std::size_t i) { return (shares[i] - whole(quotas[i])) * step; };
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if (quotas[i] == (step > 0 ? bounds.upper[i] : bounds.lower[i])) continue;
      if (!best || claim(i) > claim(*best) || (claim(i) == claim(*best) && step < 0)) best = i;
    }
    quotas[*best] += step;
  }
  return quotas;
}

// Classes by parts, after checking that every class and every part has its total.
std::vector<Sizes> checked_table(const Plan& plan, const Sizes& counts, const Sizes& sizes) {
  std::vector<Sizes> table(counts.size(), Sizes(sizes.size()));
  Sizes part_totals(sizes.size());
  for (std::size_t i = 0; i < counts.size(); ++i) {
    for (const auto [part, rows] : plan.of(i)) part_totals[part] += table[i][part] = rows;
    BOOST_REQUIRE_EQUAL(sum_of(table[i]), counts[i]);
  }
  BOOST_REQUIRE(part_totals == sizes);
  return table;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_quota_can_fall_as_the_size_grows) {
  const std::vector<Integer> counts{2, 6, 6};
  BOOST_TEST((apportion(counts, 3) == std::vector<Integer>{1, 1, 1}));
  BOOST_TEST((apportion(counts, 4) == std::vector<Integer>{0, 2, 2}));
}

BOOST_AUTO_TEST_CASE(quotas_follow_the_rule_for_small_and_huge_counts) {
  Random random(7);
  for (int round = 0; round < 400; ++round) {
    const Integer factor = Integer::power_of_ten(round % 4 == 0 ? 30 : 0);
    std::vector<Integer> counts;
    for (const std::uint64_t count : random_counts(random, 8))
      counts.push_back(factor * count + random.below(2));
    const Integer size = total(counts) * random.below(101) / 100;
    const std::vector<Integer> quotas = apportion(counts, size);
    BOOST_REQUIRE(total(quotas) == size);
    for (std::size_t i = 0; i < counts.size(); ++i)
      BOOST_REQUIRE(abs(quotas[i] * total(counts) - counts[i] * size) < total(counts));
    BOOST_REQUIRE(quotas == by_the_book(counts, size, at_least_bounds(counts, 0)));
  }
}

BOOST_AUTO_TEST_CASE(bounded_quotas_follow_the_rule) {
  Random random(8);
  for (int round = 0; round < 600; ++round) {
    const Sizes sizes = random_counts(random, 7);
    const std::vector<Integer> counts(sizes.begin(), sizes.end());
    const Bounds bounds = at_least_bounds(counts, 1 + random.below(8));
    const Integer size =
        total(bounds.lower) + random.below((total(bounds.upper) - total(bounds.lower)).to_count() + 1);
    BOOST_REQUIRE(apportion(counts, size, bounds) == by_the_book(counts, size, bounds));
  }
}

BOOST_AUTO_TEST_CASE(huge_bounds_are_not_met_a_row_at_a_time) {
  const Integer unit = Integer::power_of_ten(30);
  const std::vector<Integer> counts{unit * 98, unit * 2};
  BOOST_TEST((apportion(counts, unit * 20, at_least_bounds(counts, unit)) == std::vector{unit * 19, unit}));
}

BOOST_AUTO_TEST_CASE(several_parts_get_the_floor_or_ceiling_of_every_share) {
  Random random(9);
  for (int round = 0; round < 3000; ++round) {
    const Sizes counts = random_counts(random, 14);
    const Sizes sizes = random_sizes(random, sum_of(counts), 1 + random.below(9));
    const std::vector<Sizes> table = checked_table(plan_parts(counts, sizes, 0), counts, sizes);
    bool close = true;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      for (std::size_t part = 0; part < sizes.size(); ++part) {
        close =
            close && abs(Integer(table[i][part]) * sum_of(counts) - counts[i] * sizes[part]) < sum_of(counts);
      }
    }
    BOOST_REQUIRE(close);
  }
}

// About one small table in 100,000 needs a row moved after the first rounding. These two do.
BOOST_AUTO_TEST_CASE(tables_that_need_mending_keep_their_plans) {
  const auto table = [](const Sizes& counts, const Sizes& sizes) {
    return checked_table(plan_parts(counts, sizes, 0), counts, sizes);
  };
  BOOST_TEST((table({9, 9, 10, 8}, {6, 2, 9, 9, 10}) ==
              std::vector<Sizes>{{2, 0, 3, 2, 2}, {1, 1, 2, 2, 3}, {1, 1, 2, 3, 3}, {2, 0, 2, 2, 2}}));
  BOOST_TEST((table({10, 6, 8}, {4, 4, 6, 0, 4, 6}) ==
              std::vector<Sizes>{{1, 2, 2, 0, 2, 3}, {1, 1, 2, 0, 1, 1}, {2, 1, 2, 0, 1, 2}}));
}

BOOST_AUTO_TEST_CASE(at_least_serves_the_rest_first_and_then_the_parts_in_order) {
  Random random(10);
  for (int round = 0; round < 1000; ++round) {
    const Sizes counts = random_counts(random, 8);
    const std::uint64_t at_least = 1 + random.below(3);
    const std::size_t parts = 2 + random.below(3);
    Sizes sizes = least_sizes(counts, parts, at_least);
    const Sizes spare = random_sizes(random, sum_of(counts) - sum_of(sizes), parts);
    for (std::size_t part = 0; part < parts; ++part) sizes[part] += spare[part];
    for (Sizes row : checked_table(plan_parts(counts, sizes, at_least), counts, sizes)) {
      std::rotate(row.begin(), row.end() - 1, row.end());
      std::uint64_t left = sum_of(row);
      for (const std::uint64_t rows : row) {
        BOOST_REQUIRE_GE(rows, std::min(left, at_least));
        left -= std::min(left, at_least);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(folds_differ_by_at_most_one_overall_and_in_each_class) {
  Random random(11);
  for (int round = 0; round < 500; ++round) {
    const Sizes counts = random_counts(random, 12);
    std::vector<Part> order(2 + random.below(9));
    std::iota(order.begin(), order.end(), Part{0});
    random.shuffle(order);
    Sizes sizes(order.size());
    for (std::uint64_t row = 0; row < sum_of(counts); ++row) ++sizes[order[row % order.size()]];
    for (const Sizes& row : checked_table(plan_folds(counts, order), counts, sizes)) {
      BOOST_REQUIRE_LE(*std::max_element(row.begin(), row.end()),
                       *std::min_element(row.begin(), row.end()) + 1);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_printed_percentage_reads_back) {
  for (const auto& [text, printed] :
       {std::pair("020", "20"), {"12.50%", "12.5"}, {"1/3", "100/3%"}, {"1/8", "12.5"}, {"1/2%", "0.5"}}) {
    BOOST_TEST(Size{*parse_share(text)}.text() == printed);
    BOOST_TEST((parse_share(printed) == parse_share(text)));
  }
  for (const char* text : {"", "%", "1/0", "1/2/3", "20%%", "a"})
    BOOST_CHECK_MESSAGE(!parse_share(text), text);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
