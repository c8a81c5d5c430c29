// What a table gives beside its columns: the numbers of its rows, and batches of vectors.
#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "split/methods/random.hpp"
#include "support/in_memory.hpp"
#include "table/rows/workers.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(whole_table)

namespace {

// A text for each row that takes part.
using Describe = std::function<std::string(const Rows&, std::size_t row)>;

struct RowTexts {
  const Describe& describe;
  std::vector<std::string> texts = {};

  void add(const Rows& rows) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows.status(row) == RowStatus::full) texts.push_back(describe(rows, row));
    }
  }
  void merge(RowTexts&& other) { texts.insert(texts.end(), other.texts.begin(), other.texts.end()); }
};

std::vector<std::string> sorted_texts(Table& table, const Describe& describe) {
  std::vector<std::string> texts = fold_rows(table, [&] { return RowTexts{describe}; })->texts;
  std::ranges::sort(texts);
  return texts;
}

}  // namespace

BOOST_AUTO_TEST_CASE(numbers_depend_on_nothing_but_the_rows) {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const bool json = round % 2 == 1;
    Inputs inputs;
    TableRequest request{.selection = {.numbers_rows = true}};
    const auto id =
        declare<TextColumn>(request, {.columns = {parse_column("id")}, .if_missing = IfMissing::idle});
    vary_tuning(request, random);
    std::vector<std::string> expected;
    const std::string header = json ? "" : "id,note\n";
    std::string text = header;
    for (std::uint64_t row = 0; row < 120; ++row) {
      const bool known = row == 0 || random.below(6) > 0;
      if (known) expected.push_back(concat(row, '=', row));
      text += json    ? concat("{\"id\":", known ? concat(row) : "null", "}\n")
              : known ? concat(row, ",\"a\nb\"\n")
                      : ",\n";
      if (random.below(8) == 0) text += random.below(2) == 0 ? "\n" : header;
      if (row == 119 || random.below(40) == 0)
        request.files.push_back(inputs.add(std::exchange(text, header)));
    }
    std::ranges::sort(expected);
    Capture capture;
    Table table(request, capture);
    const auto numbered = [&](const Rows& rows, std::size_t row) {
      return concat(text_in(rows, id, row), '=', rows.number(row));
    };
    BOOST_TEST(sorted_texts(table, numbered) == expected, boost::test_tools::per_element());
  }
}

BOOST_AUTO_TEST_CASE(the_name_of_the_file_is_a_constant_vector) {
  Inputs inputs;
  TableRequest request{.files = {inputs.add("y\na\nb\n"), inputs.add("y\nc\n")}};
  declare<TextColumn>(request, {.columns = {parse_column("y"), parse_column("@file")}});
  Capture capture;
  Table table(request, capture);
  std::string labels;
  while (const Batch* const batch = table.next_batch()) {
    BOOST_CHECK(batch->vector(1).kind() == Vector::Kind::constant);
    for (std::size_t row = 0; row < batch->size(); ++row) {
      labels += batch->vector(0)[row];
      BOOST_TEST(batch->vector(1)[row] == request.files[batch->file()]);
    }
  }
  BOOST_TEST(labels == "abc");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
