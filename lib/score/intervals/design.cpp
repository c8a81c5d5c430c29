#include "score/intervals/design.hpp"

#include <array>

namespace stratfold {

std::string_view name_of(Test test) {
  constexpr std::array<std::string_view, 5> names{"corrected-t", "paired-t", "clustered-t", "jackknife",
                                                  "delong"};
  return names.at(static_cast<std::size_t>(test));
}

Test choose_test(const Metric& metric, const ScoreRequest& request, Dependence dependence) {
  if (dependence == Dependence::folds) return Test::corrected_t;
  const bool bundled = dependence == Dependence::bundles;
  if (metric.row_loss || metric.name == "accuracy") return bundled ? Test::clustered_t : Test::paired_t;
  if (!bundled && metric.reads == Reads::label) return Test::jackknife;
  if (!bundled && metric.name == "auc" && request.positive) return Test::delong;

  Cures cures{bundled ? "name folds that keep the groups whole with -f, in its place"
                      : "name the folds of a cross-validation with -f"};
  if (metric.name == "rmse" || metric.name == "r2") {
    cures.emplace_back("compare mse, which ranks models alike");
  } else if (bundled) {
    cures.emplace_back(metric.reads == Reads::label   ? "compare accuracy"
                       : metric.reads == Reads::score ? "compare log-loss or brier"
                                                      : "compare mae");
  } else if (metric.name == "auc") {
    cures.push_back(pass("--positive", " LABEL to compare one class's"));
  }
  throw UsageError(
      concat(metric.name, " has no test ", bundled ? "for the groups of --keep-together" : "without folds"),
      cures);
}

}  // namespace stratfold
