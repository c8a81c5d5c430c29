// A scorer turns one family's statistics of some segments, such as a group's or one fold's, into figures on a
// sheet.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "base/exact/figure.hpp"
#include "score/metrics/classes.hpp"
#include "score/metrics/request.hpp"
#include "score/statistics/row_sums.hpp"

namespace stratfold {

// The groups in which something has happened. Each must be noted in one run of calls.
class NotedGroups {
 public:
  // The key outlives the next call. There is none if the report has no groups.
  void note(std::optional<std::string_view> group) {
    if (count_ == 0 || group != last_) add(group);
  }
  bool any() const { return count_ > 0; }
  // " (group 'a')", or nothing.
  std::string text() const;

 private:
  void add(std::optional<std::string_view> group);

  std::size_t count_ = 0;
  std::optional<std::string_view> last_;
  std::vector<std::string> first_names_;
};

// Remembers which figures were undefined, for one warning at the end.
class UndefinedFigures {
 public:
  explicit UndefinedFigures(const ScoreRequest& request)
      : request_(request), printed_as_na_(request.metrics.size()), counted_as_zero_(request.metrics.size()) {}

  // The key of the group that the next notes are about. It must outlive them all.
  void start_group(std::string_view key) { group_ = key; }
  std::optional<std::string_view> group() const { return group_; }

  void note_na(std::size_t metric) { printed_as_na_[metric].note(group_); }
  void note_zero(std::size_t metric) { counted_as_zero_[metric].note(group_); }
  void note_no_weight() { no_weight_.note(group_); }
  void note_one_fold() { one_fold_.note(group_); }
  void warn(Observer& observer) const;

 private:
  const ScoreRequest& request_;
  std::optional<std::string_view> group_;
  std::vector<NotedGroups> printed_as_na_;
  std::vector<NotedGroups> counted_as_zero_;
  NotedGroups no_weight_;
  NotedGroups one_fold_;
};

struct ScoreRow {
  std::uint64_t rows = 0;
  std::vector<Figure> figures;  // for each of the request's metrics
};

struct CalibrationBin {
  Fraction from;
  Fraction to;
  ScoreRow row;  // the mean score, and the share of positives as an unreduced fraction
};

// The figures of one model on some segments. One that is not put stays undefined.
class Sheet {
 public:
  using ClassPair = std::pair<ClassId, ClassId>;  // the actual and the predicted

  Sheet(const ScoreRequest& request, const Classes& classes, UndefinedFigures& undefined)
      : request_(request), classes_(classes), undefined_(undefined) {
    whole.figures.reserve(request.metrics.size());
    for (const Metric* metric : request.metrics)
      whole.figures.push_back(metric->is_count ? Figure::count(0) : Figure());
  }

  const Classes& classes() const { return classes_; }

  void put(const Metric& metric, Figure figure) { put(whole, metric, std::move(figure)); }
  // Under --average none.
  void put(ClassId id, std::uint64_t rows, const Metric& metric, Figure figure);
  // For a term of an average: the figure, or 0 if it is undefined.
  Figure or_zero(const Metric& metric, Figure figure);
  // False, with a note, if there is nothing to divide by.
  bool has_weight(const Integer& total);

  ScoreRow whole;
  std::map<ClassId, ScoreRow> by_class;          // those that these segments have
  std::map<ClassPair, std::uint64_t> confusion;  // if that is what is asked
  std::vector<CalibrationBin> bins;              // those that have rows, in order

 private:
  void put(ScoreRow& row, const Metric& metric, Figure figure);
  std::size_t place_of(const Metric& metric) const;

  const ScoreRequest& request_;
  const Classes& classes_;
  UndefinedFigures& undefined_;
};

// In rows, whatever their weights.
struct ClassRows {
  std::uint64_t actual = 0;
  std::uint64_t predicted = 0;
  std::uint64_t masked = 0;
};
using RowsByClass = std::map<ClassId, ClassRows>;

// Is called with a threshold's text and its sheet, which are valid for that call.
using VisitThreshold = std::function<void(std::string_view, Sheet&)>;

class Scorer {
 public:
  virtual ~Scorer() = default;

  // At least one of the segments has rows.
  virtual void score(Segments segments, Sheet& sheet) = 0;
  // For the block jackknife: each sheet gets the figures without the block at its own place, with the classes
  // of all the segments. There are two blocks or more, and a segment that is in none has no weight. This
  // scores the rest anew each time, so a scorer that can subtract, or sort once, should do that instead.
  virtual void score_without_each(Segments segments, const Blocks& blocks, std::span<Sheet> sheets);
  // Under --threshold all, for the one scorer whose figures depend on it: puts those of each threshold on the
  // sheet in turn, from the highest down.
  virtual void score_each_threshold(Segments /*segments*/, Sheet& /*sheet*/,
                                    const VisitThreshold& /*visit*/) {}
  // For a metric that is Counted by its classes.
  virtual RowsByClass count_classes(Segments /*segments*/, const Classes& /*classes*/) { return {}; }
  // For a metric whose test is order_statistics: of the rows' values, those at two ranks, counted from 1.
  virtual std::pair<Figure, Figure> values_at(Segments /*segments*/, std::uint64_t /*low*/,
                                              std::uint64_t /*high*/) {
    return {};
  }
};

// The scorer of figures that follow from sums.
class SummedScorer : public Scorer {
 public:
  explicit SummedScorer(Summed& sums) : sums_(sums) {}

  void score(Segments segments, Sheet& sheet) final;
  void score_without_each(Segments segments, const Blocks& blocks, std::span<Sheet> sheets) final;

 private:
  // The weight is positive.
  virtual void put(const Summed::Totals& totals, Sheet& sheet) = 0;

  Summed& sums_;
  Summed::Totals totals_;
};

}  // namespace stratfold
