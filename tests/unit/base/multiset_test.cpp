// The multiset against a plain map.
#include "base/exact/multiset.hpp"

#include <boost/test/unit_test.hpp>
#include <map>

#include "split/methods/random.hpp"

namespace stratfold::testing {
namespace {

// Its count stops at 200, as one that would overflow does.
struct SmallCount {
  std::uint64_t value = 0;
  std::uint64_t count = 0;

  bool operator<(const SmallCount& other) const { return value < other.value; }
  bool absorb(const SmallCount& equal) {
    if (count + equal.count > 200) return false;
    count += equal.count;
    return true;
  }
};

BOOST_AUTO_TEST_SUITE(multisets)

BOOST_AUTO_TEST_CASE(merged_parts_hold_every_count_in_order_and_in_little_room) {
  Random random(11);
  for (const std::uint64_t distinct : {1U, 40U, 5000U}) {
    std::array<Multiset<SmallCount>, 3> parts;
    std::map<std::uint64_t, std::uint64_t> expected;
    for (int row = 0; row < 3000; ++row) {
      const std::uint64_t value = random.below(distinct);
      parts[random.below(3)].add({value, 1});
      ++expected[value];
    }
    BOOST_TEST(parts[1].size() <= 4 * std::max<std::size_t>(expected.size(), 32));
    parts[0].merge(std::move(parts[1]));
    parts[0].merge(std::move(parts[2]));
    parts[0].sort();
    std::map<std::uint64_t, std::uint64_t> found;
    for (const SmallCount& entry : parts[0].entries()) found[entry.value] += entry.count;
    BOOST_TEST((found == expected));
    BOOST_TEST(std::is_sorted(parts[0].entries().begin(), parts[0].entries().end()));
    BOOST_TEST((parts[0].size() == expected.size()) == (distinct > 1));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
