#include "base/tally/summary.hpp"

namespace stratfold {

void warn_of_missing(const MissingCounts& counts, Observer& observer) {
  std::uint64_t rows = 0;
  std::vector<std::string> marks;
  for (const auto& [mark, count] : counts) {
    rows += count;
    marks.push_back(concat(count, ' ', mark.empty() ? "empty" : quote(mark)));
  }
  if (rows == 0) return;
  observer.warn(concat(count_of(rows, "row takes", "rows take"), " no part for a missing value (",
                       some_of(marks, 8), ")"),
                {"--na sets what counts as missing"});
}

}  // namespace stratfold
