// What a table gives beside its columns: the numbers of rows, their content, and models that stand in it.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <deque>
#include <map>

#include "split/methods/random.hpp"
#include "support/in_memory.hpp"
#include "table/rows/workers.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(whole_table)

namespace {

class Inputs {
 public:
  std::string add(std::string_view text) { return files_.emplace_back(text).path(); }

 private:
  std::deque<MemoryFile> files_;
};

// A text for each row that takes part.
using Describe = std::function<std::string(const Rows&, std::size_t row)>;

struct RowTexts {
  const Describe& describe;
  std::vector<std::string> texts = {};

  void add(const Rows& rows) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows.use(row) == Use::full) texts.push_back(describe(rows, row));
    }
  }
  void merge(RowTexts&& other) { texts.insert(texts.end(), other.texts.begin(), other.texts.end()); }
};

std::vector<std::string> sorted_texts(Table& table, const Describe& describe) {
  std::vector<std::string> texts = fold_rows(table, [&] { return RowTexts{describe}; })->texts;
  std::ranges::sort(texts);
  return texts;
}

std::string text_in(const Rows& rows, Handle<TextColumn> handle, std::size_t row, std::size_t index = 0) {
  const TextColumn& column = rows.column(handle, index);
  const std::string_view value = column.values()[column.ids()[row]];
  return missing_mark(value) ? "-" : std::string(value);
}

void vary_tuning(TableRequest& request, Random& random) {
  request.tuning.threads = 1 + random.below(3);
  request.tuning.chunk_bytes = 1 + random.below(300);
}

}  // namespace

BOOST_AUTO_TEST_CASE(numbers_depend_on_nothing_but_the_rows) {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const bool json = round % 2 == 1;
    Inputs inputs;
    TableRequest request{.numbers_rows = true};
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

BOOST_AUTO_TEST_CASE(models_in_one_table_are_joined_to_the_base) {
  Random random(2);
  for (int round = 0; round < 30; ++round) {
    const std::vector<std::string> models{"m", "a", "z"};
    std::vector<std::string> lines;
    std::vector<std::string> expected;
    std::vector<std::uint64_t> absent(models.size());
    for (std::uint64_t key = 0; key < 25; ++key) {
      std::string& predictions = expected.emplace_back(concat('y', key));
      for (std::size_t model = 0; model < models.size(); ++model) {
        const bool is_there = model == 0 || key == 0 || random.below(5) > 0;
        const std::string prediction = concat(models[model], key);
        predictions += concat(' ', is_there ? prediction : "-");
        absent[model] += !is_there;
        if (!is_there) continue;
        lines.push_back(round % 2 == 0 ? concat(key, ",\"", prediction, "\",", models[model], ",y", key, '\n')
                                       : concat(R"({"p":")", prediction, R"(","key":)", key, R"(,"y":"y)",
                                                key, R"(","model":")", models[model], "\"}\n"));
      }
    }
    for (std::size_t i = lines.size(); i > 1; --i) std::swap(lines[i - 1], lines[random.below(i)]);
    std::vector<std::string> texts(1 + random.below(3), round % 2 == 0 ? "key,p,model,y\n" : "");
    for (const std::string& line : lines) texts[random.below(texts.size())] += line;

    Inputs inputs;
    TableRequest request{
        .join_keys = {parse_column("key")}, .model_column = {parse_column("model")}, .base_model = "m"};
    for (const std::string& text : texts) request.files.push_back(inputs.add(text));
    vary_tuning(request, random);
    const auto actual =
        declare<TextColumn>(request, {.columns = {parse_column("y")}, .if_missing = IfMissing::unknown});
    const auto predicted = declare<TextColumn>(
        request, {.columns = {parse_column("p")}, .if_missing = IfMissing::keep, .by_model = true});
    Capture capture;
    Table table(request, capture);
    const auto joined = [&](const Rows& rows, std::size_t row) {
      std::string text = text_in(rows, actual, row);
      for (std::size_t i = 0; i < rows.count(predicted); ++i) text += ' ' + text_in(rows, predicted, row, i);
      return text;
    };
    std::ranges::sort(expected);
    BOOST_TEST(sorted_texts(table, joined) == expected, boost::test_tools::per_element());
    BOOST_TEST(table.model_names() == models, boost::test_tools::per_element());
    for (std::size_t model = 0; model < models.size(); ++model)
      BOOST_TEST(table.absent_keys(model) == absent[model]);
    BOOST_TEST(capture.warnings.empty());
  }
}

BOOST_AUTO_TEST_CASE(the_first_joined_file_may_supply_the_rows) {
  Inputs inputs;
  TableRequest request{.joined_files = {inputs.add("k,p\n1,a\n2,b\n"), inputs.add("k,p\n2,d\n1,c\n")},
                       .join_keys = {parse_column("unused")},
                       .joined_keys = {parse_column("k")},
                       .first_joined_supplies_rows = true};
  const auto first = declare<TextColumn>(request, {.columns = {parse_column("p")}, .file = 1});
  const auto second = declare<TextColumn>(request, {.columns = {parse_column("p")}, .file = 2});
  Capture capture;
  Table table(request, capture);
  const auto pair = [&](const Rows& rows, std::size_t row) {
    return text_in(rows, first, row) + text_in(rows, second, row);
  };
  BOOST_TEST(sorted_texts(table, pair) == (std::vector<std::string>{"ac", "bd"}),
             boost::test_tools::per_element());
  BOOST_TEST(table.model_names() == request.joined_files, boost::test_tools::per_element());

  request.joined_files = {inputs.add("k,p\n1,a\n1,b\n")};
  request.uses.pop_back();
  BOOST_TEST(read_table(request).error.find("the key '1' stands twice") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
