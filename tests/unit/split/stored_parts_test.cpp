#include "split/methods/stored_parts.hpp"

#include <boost/test/unit_test.hpp>

#include "split/methods/random.hpp"

namespace stratfold {
namespace {

BOOST_AUTO_TEST_SUITE(stored_parts)

Part part_at(std::size_t row, std::size_t round) {
  return static_cast<Part>(mix(row << 20 | round) % max_parts);
}

// With the least bands, 16 rounds stay in memory, and 17 end in a band of one.
BOOST_AUTO_TEST_CASE(come_back_row_by_row_from_memory_or_a_file) {
  constexpr std::size_t rows = 50;
  Random random(1);
  for (const std::size_t rounds : {1U, 3U, 16U, 17U, 32U, 41U}) {
    StoredParts store(rows, rounds, 1);
    for (std::size_t round = 0; round < rounds; ++round) {
      std::vector<Part> parts;
      for (std::size_t row = 0; row < rows; ++row) parts.push_back(part_at(row, round));
      store.add_round(parts);
    }
    for (std::size_t next = 0; next < rows;) {
      std::vector<Tag> tags(random.below(9));
      std::vector<Part> expected;
      for (Tag& tag : tags) {
        tag = next < rows && random.below(4) != 0 ? next++ : no_tag;
        for (std::size_t round = 0; round < rounds; ++round)
          expected.push_back(tag == no_tag ? no_part : part_at(tag, round));
      }
      std::vector<Part> parts(expected.size(), no_part);
      BOOST_TEST(store.hand_out(tags, parts));
      BOOST_TEST(parts == expected);
    }
    std::vector<Part> parts(rounds);
    BOOST_CHECK_MESSAGE(!store.hand_out(std::vector<Tag>{0}, parts), "one row more than was stored");
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold
