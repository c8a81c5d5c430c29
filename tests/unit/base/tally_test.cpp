#include <boost/test/unit_test.hpp>
#include <map>

#include "base/tally/digest_index.hpp"
#include "base/tally/interner.hpp"
#include "base/tally/tally.hpp"
#include "split/methods/random.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(tallies)

namespace {

// Few letters, so that long common prefixes and repeats are usual.
std::string random_text(Random& random, std::uint64_t longest) {
  std::string text(random.below(3) == 0 ? random.below(longest) : 0, 'p');
  for (std::uint64_t length = random.below(5); length > 0; --length)
    text += std::string_view("\0\1\2a\xff", 5)[random.below(5)];
  return text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(keys_sort_column_by_column_whatever_the_order_of_rows_and_merges) {
  Random random(13);
  std::map<std::vector<std::string>, std::uint64_t> expected;
  std::vector<Tally<std::uint64_t>> tallies;
  for (int shard = 0; shard < 5; ++shard) {
    StringList keys;
    for (int row = 0; row < shard * 800; ++row) {
      const std::vector<std::string> values{random_text(random, 90), random_text(random, 3)};
      keys.push_back(make_key(values));
      ++expected[values];
    }
    tallies.emplace_back(keys, std::vector<std::uint64_t>(keys.size(), 1));
  }
  const Tally<std::uint64_t> all = merge_all(std::move(tallies));
  BOOST_REQUIRE_EQUAL(all.size(), expected.size());
  std::size_t i = 0;
  for (const auto& [values, count] : expected) {
    BOOST_REQUIRE(key_values(all.keys()[i]) == values && all.cells()[i] == count &&
                  all.keys().find(make_key(values)) == i);
    BOOST_REQUIRE(key_prefix(all.keys()[i], 1) == make_key({values[0]}) &&
                  key_suffix(all.keys()[i], 1) == make_key({values[1]}));
    ++i;
  }
}

BOOST_AUTO_TEST_CASE(equal_texts_and_no_others_share_an_id) {
  Random random(14);
  Interner interner;
  DigestIndex digests;
  std::map<std::string, std::uint32_t> expected;
  std::uint32_t made = 0;
  // Until the table is far too large for the cache, which is searched another way.
  for (int batch = 0; batch < 80; ++batch) {
    std::vector<std::string> padded(random.below(1500));
    std::vector<std::string_view> texts;
    for (std::string& text : padded) {
      text = random_text(random, 30) + (batch < 20 ? "" : std::to_string(random.below(20'000))) +
             std::string(Interner::inline_bytes, static_cast<char>(batch));
      texts.emplace_back(text.data(), text.size() - Interner::inline_bytes);
    }
    std::vector<std::uint32_t> ids(texts.size());
    interner.find_all(texts.data(), ids, [&](std::string_view) { return made++; });
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const std::uint32_t id =
          expected.emplace(texts[i], static_cast<std::uint32_t>(expected.size())).first->second;
      BOOST_REQUIRE(ids[i] == id && digests.add(digest_of(texts[i])) == id);
    }
  }
  BOOST_TEST(made > 30'000U);
}

BOOST_AUTO_TEST_CASE(the_hash_and_the_generator_have_their_published_values) {
  BOOST_TEST(hash64("") == 0x2d06800538d394c2U);
  BOOST_TEST((digest_of("") == Digest{0x99aa06d3014798d8, 0x6001c324468d497f}));
  Random random(0);
  BOOST_TEST(random.next() == 0xe220a8397b1dcdafU);
  BOOST_TEST(random.next() == 0x6e789e6aa1b965f4U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
