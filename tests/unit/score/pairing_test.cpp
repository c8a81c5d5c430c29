// Each actual gets the predictions of every model, wherever they stand.
#include "score/pairing/pairing.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <mutex>

#include "support/in_memory.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(pairing)

namespace {

using Lines = std::vector<std::string>;

struct Paired {
  Lines rows;  // sorted; each is the column y, and then p for every model
  Lines models;
  std::vector<std::uint64_t> absent_keys;
};

Paired pair(TableRequest request, PredictionSources sources) {
  const auto actual =
      declare<TextColumn>(request, {.columns = {parse_column("y")}, .if_missing = IfMissing::unknown});
  const auto predicted =
      declare<TextColumn>(request, {.columns = {parse_column("p")}, .if_missing = IfMissing::keep});
  Capture capture;
  Pairing pairing({std::move(request), actual, predicted, std::move(sources)}, capture);
  Paired paired{.models = pairing.model_names()};
  std::mutex adding;
  const auto add = [&](std::size_t /*thread*/, const Rows& rows) {
    const std::scoped_lock lock(adding);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows.status(row) != RowStatus::full) continue;
      std::string& text = paired.rows.emplace_back(text_in(rows, actual, row));
      for (std::size_t model = 0; model < paired.models.size(); ++model)
        text += ' ' + text_in(rows, predicted, row, model);
    }
  };
  pairing.read({.add = add}, std::nullopt);
  std::ranges::sort(paired.rows);
  for (std::size_t model = 0; model < paired.models.size(); ++model)
    paired.absent_keys.push_back(pairing.absent_keys(model));
  BOOST_TEST(capture.warnings.empty());
  return paired;
}

std::string error_of(const TableRequest& request, const PredictionSources& sources) {
  try {
    pair(request, sources);
  } catch (const Error& error) {
    return text_of(error.diagnostic);
  }
  return "none";
}

}  // namespace

BOOST_AUTO_TEST_CASE(files_are_paired_by_key_or_else_by_position) {
  Inputs inputs;
  const TableRequest request{.files = {inputs.add("k,y\n1,a\n2,b\n")}};
  PredictionSources sources{
      .files = {inputs.add("p;n\nc;2\nd;1\n"), inputs.add("{\"n\":1,\"p\":\"e\"}\n{\"n\":2}\n")}};
  BOOST_TEST(pair(request, sources).rows == (Lines{"a c e", "b d -"}));
  sources.keys = {parse_column("k")};
  sources.keys_in_files = {parse_column("n")};
  BOOST_TEST(pair(request, sources).rows == (Lines{"a d e", "b c -"}));
}

BOOST_AUTO_TEST_CASE(rows_that_cannot_be_paired_are_an_error) {
  Inputs inputs;
  const TableRequest request{.files = {inputs.add("k,y\n1,a\n2,b\n")}};
  BOOST_TEST(error_of(request, {.files = {inputs.add("p\nc\n")}}) != "none");
  const std::vector<ColumnRef> keys{parse_column("k")};
  BOOST_TEST(error_of(request, {{inputs.add("k,p\n1,c\n2,d\n1,e\n")}, keys, keys})
                 .find("the key '1' stands twice") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(the_first_file_may_give_the_rows) {
  Inputs inputs;
  const PredictionSources sources{
      .files = {inputs.add("k,y,p\n1,u,a\n2,v,b\n"), inputs.add("k,p\n2,d\n1,c\n")},
      .keys = {parse_column("unused")},
      .keys_in_files = {parse_column("k")},
      .first_file_gives_rows = true};
  const Paired paired = pair({}, sources);
  BOOST_TEST(paired.rows == (Lines{"u a c", "v b d"}));
  BOOST_TEST(paired.models == sources.files);
}

BOOST_AUTO_TEST_CASE(models_in_one_table_are_paired_with_the_base) {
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
    TableRequest request;
    for (const std::string& text : texts) request.files.push_back(inputs.add(text));
    vary_tuning(request, random);
    const Paired paired = pair(
        request,
        {.keys = {parse_column("key")}, .model_column = {parse_column("model")}, .leading_models = {"m"}});
    std::ranges::sort(expected);
    BOOST_TEST(paired.rows == expected, boost::test_tools::per_element());
    BOOST_TEST(paired.models == models, boost::test_tools::per_element());
    BOOST_TEST(paired.absent_keys == absent, boost::test_tools::per_element());
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
