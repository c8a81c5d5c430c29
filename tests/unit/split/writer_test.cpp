// The seam between methods and the writer, with a method that knows nothing of classes.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "split/write/row_writer.hpp"
#include "support/in_memory.hpp"

namespace stratfold::testing {
namespace {

BOOST_AUTO_TEST_SUITE(method_seam)

// In round r, the row that is the number n is in part (n + r) % 3, where the third is no part.
class Turns : public Method {
 public:
  explicit Turns(std::size_t rounds, std::size_t most_rows = ~std::size_t{0})
      : rounds_(rounds), left_(most_rows) {}

  static Part part_of(Tag number, std::size_t round) {
    const auto turn = static_cast<Part>((number + round) % 3);
    return turn < 2 ? turn : no_part;
  }

  std::size_t rounds() const override { return rounds_; }
  bool leaves_rows_out() const override { return true; }
  void prepare() override { ++prepared; }
  Tagger tagger() const override {
    return [](const Rows& rows, std::span<Tag> tags) {
      for (std::size_t row = 0; row < tags.size(); ++row)
        tags[row] =
            rows.status(row) == RowStatus::full ? std::stoul(std::string(*rows.batch().text(row))) : no_tag;
    };
  }
  bool assign(std::span<const Tag> tags, std::span<Part> parts) override {
    for (std::size_t row = 0; row < tags.size(); ++row) {
      if (left_-- == 0) return false;
      seen.push_back(tags[row]);
      for (std::size_t round = 0; round < rounds_; ++round)
        parts[row * rounds_ + round] = part_of(tags[row], round);
    }
    return true;
  }

  int prepared = 0;
  std::vector<Tag> seen;

 private:
  std::size_t rounds_;
  std::size_t left_;
};

std::string written(std::string_view text, Method& method, const Destination& destination,
                    std::size_t chunk_bytes = 64) {
  const MemoryFile file(text);
  TableRequest request;
  request.files = {file.path()};
  request.input.header = true;
  request.input.delimiter = {Separation::character, ","};
  request.input.tuning.threads = 3;
  request.input.tuning.chunk_bytes = chunk_bytes;
  request_copy(request, destination);
  Capture capture;
  Table table(request, capture);
  Pass first;
  first.add = [](std::size_t /*thread*/, const Rows& /*rows*/) {};
  table.read(first);
  write_rows(table, method, destination, capture, capture);
  return capture.text;
}

struct ScratchFolder {
  ScratchFolder() { BOOST_TEST_REQUIRE(mkdtemp(path.data()) != nullptr); }
  ~ScratchFolder() { std::filesystem::remove_all(path); }

  std::string read(const std::string& name) const {
    return (std::ostringstream() << std::ifstream(path + '/' + name).rdbuf()).str();
  }

  std::string path = std::filesystem::temp_directory_path() / "stratfold-XXXXXX";
};

// The largest makes far more of a chunk than the writer holds at once.
BOOST_AUTO_TEST_CASE(each_round_is_a_column_and_rows_come_in_order) {
  for (const std::size_t rounds : {1U, 2U, 1500U}) {
    NewColumns columns{std::vector<std::string>(rounds, "c"), {{"early", "late"}}};
    std::string table = "n\n";
    std::string expected = "n";
    for (const std::string& name : columns.columns) expected += ',' + name;
    for (Tag number = 0; number < 1000; ++number) {
      table += concat(number, number % 50 == 0 ? "\n\n" : "\n");
      expected += concat('\n', number);
      for (std::size_t round = 0; round < rounds; ++round) {
        const Part part = Turns::part_of(number, round);
        expected += ',' + (part == no_part ? "NA" : columns.parts.names[part]);
      }
    }
    Turns method(rounds);
    BOOST_CHECK_MESSAGE((written(table, method, columns, rounds > 2 ? 3000 : 64) == expected + '\n'),
                        rounds << " rounds");
    BOOST_TEST(std::ranges::is_sorted(method.seen));
    BOOST_TEST(method.prepared == 1);
  }
}

BOOST_AUTO_TEST_CASE(a_selection_leaves_out_the_rows_in_no_part) {
  Turns method(1);
  BOOST_TEST(written("n\n0\n1\n2\n3\n", method, PrintedParts{{true, true}}) == "n\n0\n1\n3\n");
  BOOST_TEST(written("n\n0\n1\n2\n3\n", method, PrintedParts{{true, false}}) == "n\n0\n3\n");
  BOOST_TEST(written("n\n", method, PrintedParts{{true, false}}) == "n\n");
}

BOOST_AUTO_TEST_CASE(a_row_goes_to_a_file_in_each_round) {
  const ScratchFolder scratch;
  Turns method(2);
  const Folder folder{scratch.path, false, {{"a1", 0, 0}, {"b1", 1, 0}, {"b2", 1, 1}}, false};
  BOOST_TEST(written("n\r\n0\r\n1\r\n2\r\n3", method, folder) == "");
  BOOST_TEST(scratch.read("a1.csv") == "n\r\n0\r\n3\r\n");
  BOOST_TEST(scratch.read("b1.csv") == "n\r\n1\r\n");
  BOOST_TEST(scratch.read("b2.csv") == "n\r\n0\r\n3\r\n");

  BOOST_CHECK_THROW(written("n\n0\n", method, folder), Error);
  BOOST_CHECK_MESSAGE(method.prepared == 1, "the files exist, so the method is spared its work");
}

BOOST_AUTO_TEST_CASE(a_method_that_meets_other_rows_leaves_no_file) {
  const ScratchFolder scratch;
  Turns method(1, 2);
  BOOST_CHECK_THROW(written("n\n0\n1\n2\n", method, Folder{scratch.path, false, {{"a", 0}}}), Error);
  BOOST_TEST(std::filesystem::is_empty(scratch.path));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
