// Turns some cells of a tally, such as one group's or one fold's, into rows of figures.
#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "exact/histogram.hpp"
#include "score/request.hpp"
#include "tally/summary.hpp"

namespace stratfold {

struct ScoreRow {
  std::vector<std::string> keys;  // after the group and the fold: a class, or an actual and a prediction
  Integer rows;
  std::vector<Figure> figures;
};

using Cells = std::span<const std::size_t>;

class Scorer {
 public:
  explicit Scorer(const ScoreRequest& request) : request_(request) {}
  virtual ~Scorer() = default;

  // `cells` may be empty, but none of them is. Where there is a row for each class, the classes are those of
  // `classes_from`.
  virtual std::vector<ScoreRow> score(Cells cells, Cells classes_from) = 0;

  // Of the figures that have been undefined so far.
  void warn(Observer& observer) const;

 protected:
  const ScoreRequest& request() const { return request_; }
  // Notes the figure if it is undefined, and then may put 0 in its place.
  Figure noted(const Metric& metric, Figure figure, bool counts_as_zero = false);
  // Whether a label is the one given as positive.
  bool is_positive(const std::string& label) const;
  [[noreturn]] void throw_no_positive(const std::string& source, const std::set<std::string>& labels) const;

 private:
  const ScoreRequest& request_;
  std::set<const Metric*> printed_as_na_;
  std::set<const Metric*> counted_as_zero_;
};

// The summary must outlive the scorer.
std::unique_ptr<Scorer> make_scorer(Summary<ErrorSums>& summary, const ScoreRequest& request,
                                    Observer& observer);
std::unique_ptr<Scorer> make_scorer(Summary<Integer>& summary, const ScoreRequest& request,
                                    Observer& observer);
std::unique_ptr<Scorer> make_scorer(Summary<Histogram>& summary, const ScoreRequest& request,
                                    Observer& observer);

}  // namespace stratfold
