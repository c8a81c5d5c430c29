// The contract of a statistic, for every one that some metric keeps: however its rows are dealt out, merged,
// written and read, it holds the same.
#include <boost/test/unit_test.hpp>

#include "score/metrics/model.hpp"
#include "split/methods/random.hpp"

namespace stratfold::testing {
namespace {

constexpr std::uint32_t sample_rows = 200;

// Rows with every array filled, in two segments, of three classes.
class SampleRows {
 public:
  SampleRows() {
    Random random(6);
    for (const char* label : {"\xff", "a", "b", "c"}) labels_.push_back(label);
    for (std::uint32_t row = 0; row < sample_rows; ++row) {
      for (auto& column : numbers_)
        column.push_back(
            {static_cast<std::int64_t>(random.below(11)), 1 + static_cast<int>(random.below(3))});
      const auto id = [&](std::uint32_t count) { return static_cast<std::uint32_t>(random.below(count)); };
      segments_.push_back(id(2));
      truths_.push_back(id(3));
      actual_.push_back(truths_.back() + 1);
      predicted_.push_back(id(4));
      for (RowSets& side : sets_) {
        for (std::uint32_t label = 1; label < 4; ++label) {
          if (id(2) == 0) side.members.push_back({label, label});
        }
        side.ends.push_back(static_cast<std::uint32_t>(side.members.size()));
        side.missing.push_back(0);
      }
    }
    columns_ = {numbers_[0].data(), numbers_[1].data(), numbers_[2].data()};
  }

  // Fills and seals the statistic with every `step`th row, from `first`.
  void fill(Statistic& statistic, const ScoreRequest& request, std::uint32_t first, std::uint32_t step) {
    std::vector<std::uint32_t> known;
    for (std::uint32_t row = first; row < sample_rows; row += step) known.push_back(row);
    statistic.add({sample_rows,
                   false,
                   known,
                   {},
                   segments_.data(),
                   2,
                   numbers_[3].data(),
                   actual_.data(),
                   request.has_sets() ? sets_.data() : nullptr,
                   std::span(columns_).first(request.has_class_columns() ? 3 : 1),
                   predicted_.data(),
                   &sets_[1],
                   truths_.data(),
                   request.weighted ? numbers_[4].data() : nullptr,
                   &notes_});
    statistic.seal({1, [](std::uint32_t segment, std::string& key) { key += segment == 0 ? "y" : "x"; },
                    &labels_, &labels_});
  }

 private:
  std::array<std::vector<Number>, 5> numbers_;
  std::array<const Number*, 3> columns_{};
  std::vector<std::uint32_t> segments_, truths_, actual_, predicted_;
  std::array<RowSets, 2> sets_;
  StringList labels_;
  ProbabilityNotes notes_;
};

using CellLines = std::vector<std::pair<std::string, std::vector<std::string>>>;

CellLines lines_of_cells(StoredStatistic& statistic) {
  CellLines lines;
  for (std::size_t cell = 0; cell < statistic.keys().size(); ++cell)
    statistic.encode(cell, [&](const std::vector<std::string>& values) {
      lines.emplace_back(statistic.keys()[cell], values);
    });
  return lines;
}

// Each metric alone, with each kind of prediction that it takes.
std::vector<ScoreRequest> every_request() {
  std::vector<ScoreRequest> requests;
  for (const std::string_view name : metric_names()) {
    for (const Prediction kind :
         {Prediction::value, Prediction::label, Prediction::score, Prediction::probabilities, Prediction::set,
          Prediction::grade, Prediction::multi_hot}) {
      for (const bool weighted : {false, true}) {
        ScoreRequest request{{find_metric(name)}, kind, weighted};
        if (request.metrics.front()->needs_quantile) request.quantile = Decimal{false, "3", -1};
        if (kind == Prediction::score) request.positive = "a";
        if (!find_conflict(request, false)) requests.push_back(std::move(request));
      }
    }
  }
  return requests;
}

BOOST_FIXTURE_TEST_SUITE(statistics, SampleRows)

BOOST_AUTO_TEST_CASE(merging_and_decoding_give_what_one_pass_does) {
  const std::vector<ScoreRequest> requests = every_request();
  BOOST_TEST(requests.size() > 2 * metric_names().size());
  for (const ScoreRequest& request : requests) {
    const std::array models{Model(request), Model(request), Model(request), Model(request)};
    for (std::size_t i = 0; i < models[0].statistics().size(); ++i) {
      auto& whole = dynamic_cast<StoredStatistic&>(*models[0].statistics()[i]);
      auto& even = dynamic_cast<StoredStatistic&>(*models[1].statistics()[i]);
      auto& odd = dynamic_cast<StoredStatistic&>(*models[2].statistics()[i]);
      auto& decoded = dynamic_cast<StoredStatistic&>(*models[3].statistics()[i]);
      BOOST_TEST_INFO_SCOPE(request.metrics.front()->name << ": " << whole.name());
      fill(whole, request, 0, 1);
      fill(even, request, 0, 2);
      fill(odd, request, 1, 2);
      StateValues reader;
      for (StoredStatistic* half : {&odd, &even}) {
        for (const auto& [key, values] : lines_of_cells(*half)) {
          BOOST_REQUIRE(values.size() == whole.value_count());
          BOOST_REQUIRE(
              decoded.decode(key, std::vector<std::string_view>(values.begin(), values.end()), reader));
        }
      }
      decoded.seal_decoded();
      odd.merge(even);
      BOOST_TEST((lines_of_cells(odd) == lines_of_cells(whole)));
      BOOST_TEST((lines_of_cells(decoded) == lines_of_cells(whole)));
      BOOST_TEST(!even.decode("x", std::vector<std::string_view>(whole.value_count(), "-1"), reader));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_first_statistic_counts_each_row_once_in_its_segment) {
  StringList segments;
  for (const char* key : {"w", "x", "y"}) segments.push_back(key);
  for (const ScoreRequest& request : every_request()) {
    const Model model(request);
    Statistic& row_counts = *model.statistics().front();
    fill(row_counts, request, 0, 1);
    row_counts.find_segments(segments, 1);
    std::uint64_t rows = 0;
    for (std::size_t segment = 0; segment < segments.size(); ++segment) {
      row_counts.for_each_cell({&segment, 1}, [&](std::size_t cell) {
        BOOST_TEST(key_prefix(row_counts.keys()[cell], 1) == segments[segment]);
        rows += row_counts.rows(cell);
      });
    }
    BOOST_TEST(rows == sample_rows, request.metrics.front()->name);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
