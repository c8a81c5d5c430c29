#include <map>

#include "score/scorer.hpp"

namespace stratfold {
namespace {

class ClassificationScorer : public Scorer {
 public:
  ClassificationScorer(const Summary<Integer>& summary, const ScoreRequest& request, Observer& observer)
      : Scorer(request), tally_(summary.tally), pairs_(tally_.size()) {
    std::set<std::string> actuals;
    std::set<std::string> predictions;
    for_each_pair([&](std::size_t /*cell*/, const std::string& actual, const std::string& predicted) {
      actuals.insert(actual);
      predictions.insert(predicted);
    });
    if (!actuals.empty()) review_predictions(actuals, predictions, observer);
    std::set<std::string> occurring = std::move(actuals);
    occurring.merge(predictions);
    number_classes(occurring);
    if (!request.positive) return;
    const auto found =
        std::find_if(labels_.begin(), labels_.end(), [&](const auto& label) { return is_positive(label); });
    if (found == labels_.end() || !occurring.contains(*found)) throw_no_positive(summary.source, occurring);
    positive_ = static_cast<std::size_t>(found - labels_.begin());
  }

  std::vector<ScoreRow> score(Cells cells, Cells classes_from) override {
    if (request().confusion()) return confusion_rows(cells);
    if (request().average == Average::none) return class_rows(cells, classes_from);
    const Classes classes = count(cells, cells);
    ConfusionTotals totals;
    for (const auto& [number, one] : classes) {
      totals.classes.push_back(one);
      totals.rows += one.actual;
      totals.correct += one.correct;
    }
    ScoreRow row{{}, totals.rows, {}};
    for (const Metric* metric : request().metrics)
      row.figures.push_back(cells.empty() ? Figure() : figure(*metric, classes, totals));
    return {row};
  }

 private:
  using Pair = std::pair<std::size_t, std::size_t>;  // the actual's class and the prediction's
  using Classes = std::map<std::size_t, ClassTotals>;

  template <class Visit>
  void for_each_pair(Visit visit) const {
    for (std::size_t cell = 0; cell < tally_.size(); ++cell) {
      if (tally_.cells()[cell] == 0) continue;
      const std::vector<std::string> values = key_values(tally_.keys()[cell]);
      visit(cell, values[values.size() - 2], values.back());
    }
  }

  void review_predictions(const std::set<std::string>& actuals, const std::set<std::string>& predictions,
                          Observer& observer) const {
    if (std::none_of(actuals.begin(), actuals.end(),
                     [&](const auto& label) { return predictions.contains(label); })) {
      observer.warn(concat("predictions (", quote(*predictions.begin()), ") and actuals (",
                           quote(*actuals.begin()),
                           ") share no label; check the columns, pass --loose if only spelling differs, or "
                           "use -m auc for scores"));
      return;
    }
    // Among scores, an exact 0 or 1 is a shared label.
    Integer rows;
    Integer scores;
    Decimal value;
    for_each_pair([&](std::size_t cell, const std::string& /*actual*/, const std::string& predicted) {
      rows += tally_.cells()[cell];
      if (predicted.find_first_of(".,eE") != predicted.npos && !actuals.contains(predicted) &&
          request().spelling.parse_number(predicted, value))
        scores += tally_.cells()[cell];
    });
    if (scores * 2 > rows) {
      observer.warn(concat(scores, " of ", rows,
                           " predictions are decimals that no actual equals; turn them into labels, or use "
                           "-m auc for scores"));
    }
  }

  // Classes are numbered in output order.
  void number_classes(const std::set<std::string>& occurring) {
    if (request().labels) labels_ = request().labels->labels();
    listed_ = labels_.size();
    for (const std::string& label : occurring) {
      if (!request().labels || !request().labels->find(label)) labels_.push_back(label);
    }
    std::map<std::string_view, std::size_t> numbers;
    for (const std::string& label : labels_) numbers.emplace(label, numbers.size());
    for_each_pair([&](std::size_t cell, const std::string& actual, const std::string& predicted) {
      pairs_[cell] = {numbers[actual], numbers[predicted]};
    });
  }

  Classes count(Cells cells, Cells classes_from) const {
    Classes classes;
    for (std::size_t number = 0; number < listed_; ++number) classes[number];
    for (const std::size_t cell : classes_from) {
      classes[pairs_[cell].first];
      classes[pairs_[cell].second];
    }
    for (const std::size_t cell : cells) {
      const auto [actual, predicted] = pairs_[cell];
      const Integer& rows = tally_.cells()[cell];
      classes[actual].actual += rows;
      classes[predicted].predicted += rows;
      if (actual == predicted) classes[actual].correct += rows;
    }
    return classes;
  }

  Figure figure(const Metric& metric, const Classes& classes, const ConfusionTotals& totals) {
    if (!metric.per_class()) return noted(metric, std::get<Metric::OfConfusion>(metric.compute)(totals));
    const auto of_class = std::get<Metric::OfClass>(metric.compute);
    if (positive_)
      return noted(metric, of_class(classes.contains(*positive_) ? classes.at(*positive_) : ClassTotals{}));
    const bool weighted = request().average == Average::weighted;
    std::vector<Fraction> terms;
    for (const ClassTotals& one : totals.classes) {
      if (weighted && one.actual == 0) continue;
      terms.push_back(noted(metric, of_class(one), true).fraction() * Fraction{weighted ? one.actual : 1});
    }
    return sum(std::move(terms)) / Fraction{weighted ? totals.rows : totals.classes.size()};
  }

  std::vector<ScoreRow> class_rows(Cells cells, Cells classes_from) {
    std::vector<ScoreRow> rows;
    for (const auto& [number, one] : count(cells, classes_from)) {
      rows.push_back({{labels_[number]}, one.actual, {}});
      for (const Metric* metric : request().metrics) {
        rows.back().figures.push_back(noted(*metric, std::get<Metric::OfClass>(metric->compute)(one)));
      }
    }
    return rows;
  }

  std::vector<ScoreRow> confusion_rows(Cells cells) const {
    std::map<Pair, Integer> counts;
    for (const std::size_t cell : cells) counts[pairs_[cell]] += tally_.cells()[cell];
    std::vector<ScoreRow> rows;
    rows.reserve(counts.size());
    for (const auto& [pair, count] : counts)
      rows.push_back({{labels_[pair.first], labels_[pair.second]}, count, {}});
    return rows;
  }

  const Tally<Integer>& tally_;
  std::vector<Pair> pairs_;  // for each cell that has rows
  std::vector<std::string> labels_;
  std::size_t listed_ = 0;  // so many labels come from the user's list
  std::optional<std::size_t> positive_;
};

}  // namespace

std::unique_ptr<Scorer> make_scorer(Summary<Integer>& summary, const ScoreRequest& request,
                                    Observer& observer) {
  return std::make_unique<ClassificationScorer>(summary, request, observer);
}

}  // namespace stratfold
