#include "split/methods/shard_deal.hpp"

#include <boost/test/unit_test.hpp>
#include <numeric>

#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

using RowCounts = std::vector<std::uint64_t>;

RowCounts random_cut(std::uint64_t total, std::size_t pieces, Dice& dice) {
  RowCounts rows(pieces, 1);
  for (std::uint64_t left = total - pieces; left > 0; --left) ++rows[dice.below(1 + dice.below(pieces))];
  return rows;
}

std::vector<Quota> as_quotas(const RowCounts& rows) {
  std::vector<Quota> quotas;
  quotas.reserve(rows.size());
  for (const std::uint64_t count : rows) quotas.push_back({static_cast<Part>(quotas.size()), count});
  return quotas;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(shard_deal)

BOOST_AUTO_TEST_CASE(meets_each_quota_and_each_shard_with_rounded_shares) {
  Dice dice(8);
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const std::uint64_t total = dice.between(12, 200);
    const RowCounts wanted = random_cut(total, dice.between(1, 8), dice);
    const RowCounts shards = random_cut(total, dice.between(1, 12), dice);
    RowCounts given(wanted.size());
    for (std::size_t shard = 0; shard < shards.size(); ++shard) {
      const RowCounts rows = deal_to_shard(as_quotas(wanted), shards, shard, Random(seed));
      BOOST_TEST(std::reduce(rows.begin(), rows.end()) == shards[shard]);
      for (std::size_t part = 0; part < rows.size(); ++part) {
        const std::uint64_t share = shards[shard] * wanted[part];
        BOOST_TEST((rows[part] == share / total || rows[part] == (share + total - 1) / total));
        given[part] += rows[part];
      }
    }
    BOOST_TEST(given == wanted);
  }
}

BOOST_AUTO_TEST_CASE(favours_no_shard_over_many_seeds) {
  const RowCounts wanted{2, 3, 8};
  const RowCounts shards{1, 5, 1, 4, 2};
  constexpr std::uint64_t seeds = 2000;
  for (std::size_t shard = 0; shard < shards.size(); ++shard) {
    RowCounts sums(wanted.size());
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
      const RowCounts rows = deal_to_shard(as_quotas(wanted), shards, shard, Random(seed));
      for (std::size_t part = 0; part < rows.size(); ++part) sums[part] += rows[part];
    }
    for (std::size_t part = 0; part < wanted.size(); ++part) {
      const std::uint64_t expected = seeds * shards[shard] * wanted[part] / 13;
      BOOST_TEST((sums[part] + 90 > expected && sums[part] < expected + 90));  // four standard deviations
    }
  }
}

BOOST_AUTO_TEST_CASE(counts_near_the_limit_do_not_overflow) {
  constexpr std::uint64_t huge = (std::uint64_t{1} << 61) + 1;
  const RowCounts wanted{huge, 2 * huge + 5};
  const RowCounts shards{huge + 7, huge - 1, huge - 1};
  RowCounts given(2);
  for (std::size_t shard = 0; shard < shards.size(); ++shard) {
    const RowCounts rows = deal_to_shard(as_quotas(wanted), shards, shard, Random(1));
    given = {given[0] + rows[0], given[1] + rows[1]};
  }
  BOOST_TEST(given == wanted);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
