// A batch input gives a report, or an error and no output; and never a warning.
#include "quota/batch.hpp"
#include "fuzz.hpp"
#include "score/input/batch.hpp"
#include "score/report/arrange.hpp"
#include "score/report/score_report.hpp"
#include "support/in_memory.hpp"

namespace stratfold::testing {

void fuzz_one(std::string_view input) {
  const unsigned format = choose(input, 3);
  const ReportStyle style{static_cast<Format>(choose(input, 4))};
  const unsigned variant = choose(input, 3);
  const MemoryFile file(input);
  Capture capture;
  try {
    if (format == 2) {
      ScoreRequest request{.metrics = {find_metric("mae")}, .folding = static_cast<Folding>(variant)};
      Scores scores = read_mae_batch({file.path()}, request, capture);
      Gate gate;
      report_scores(scores, arrange_scores(scores, request, {}, capture), request, style, gate, capture,
                    capture);
    } else {
      QuotaRequest request{
          .by_percent = format == 0, .at_least = variant, .labels = ListedLabels({"b", "a", "c"}, {})};
      Summary<Integer> summary =
          (format == 0 ? read_percent_batch : read_count_batch)({file.path()}, request, capture);
      report_quotas(std::move(summary), request, style, capture);
    }
  } catch (const Error&) {
    require(capture.text.empty());
  }
  require(capture.warnings.empty());
}

}  // namespace stratfold::testing
