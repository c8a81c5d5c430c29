// The estimator for the metrics of labels and sets: it counts the rows by the actual and by each prediction.
#include <algorithm>
#include <array>

#include "base/tally/interner.hpp"
#include "score/intervals/estimator.hpp"
#include "score/intervals/leave_one_out.hpp"
#include "score/statistics/tallied.hpp"
#include "table/columns/identity.hpp"

namespace stratfold {
namespace {

// Numbers the distinct sets of one column, so that they can be counted as labels are.
class SetNumbers {
 public:
  static constexpr std::uint32_t missing = 0;

  const std::uint32_t* read(const RowSets& sets, const ScoredRows& batch) {
    ids_.resize(batch.size);
    batch.for_each_known([&](std::size_t row) {
      spellings_.clear();
      for (const SetMember& member : sets[row]) spellings_.push_back(member.spelling);
      ids_[row] = sets.missing[row] ? missing : number_of_spellings();
    });
    return ids_.data();
  }

  // For each id, one field: a key of its labels, each followed by a separator; or a missing value.
  StringList names(const StringList& spellings) const {
    StringList all;
    all.push_back(missing_value(""));
    for (std::size_t set = 1; set < ends_.size(); ++set) {
      std::string labels;
      for (std::size_t i = ends_[set - 1]; i < ends_[set]; ++i)
        (labels += spellings[members_[i]]) += field_separator;
      all.push_back(make_key({labels}));
    }
    return all;
  }

 private:
  std::uint32_t number_of_spellings() {
    const Digest digest = digest_of(
        {reinterpret_cast<const char*>(spellings_.data()), spellings_.size() * sizeof(std::uint32_t)});
    return numbers_.find(digest.low, digest.high, [&] {
      members_.insert(members_.end(), spellings_.begin(), spellings_.end());
      ends_.push_back(members_.size());
      return next_id(ends_.size() - 1);
    });
  }

  Interner numbers_;
  std::vector<std::uint32_t> members_;    // the spellings of one set after another
  std::vector<std::size_t> ends_ = {0};   // of each set there
  std::vector<std::uint32_t> spellings_;  // of the row at hand
  std::vector<std::uint32_t> ids_;
};

// In ascending order.
std::vector<ClassId> classes_in_set(std::string_view name, const Classes& classes,
                                    ClassId (Classes::*find)(std::string_view) const) {
  std::vector<ClassId> ids;
  for (std::size_t end = 0; (end = name.find(field_separator)) != name.npos; name.remove_prefix(end + 1))
    ids.push_back((classes.*find)(name.substr(0, end)));
  std::erase(ids, Classes::none);
  std::sort(ids.begin(), ids.end());
  return ids;
}

Answer answer_of_sets(std::string_view actual_name, std::string_view predicted_name, const Classes& classes) {
  const std::vector<ClassId> actual = classes_in_set(actual_name, classes, &Classes::of_actual);
  const std::vector<ClassId> predicted = classes_in_set(predicted_name, classes, &Classes::of_predicted);
  Answer answer{{}, missing_mark(predicted_name).has_value()};
  for (const ClassId id : actual)
    answer.pairs.emplace_back(id, std::ranges::binary_search(predicted, id) ? id : Classes::none);
  for (const ClassId id : predicted) {
    if (!std::ranges::binary_search(actual, id)) answer.pairs.emplace_back(Classes::none, id);
  }
  for (const ClassId id : classes_in_set(actual_name, classes, &Classes::of_masked))
    answer.pairs.emplace_back(Classes::masked, id);
  return answer;
}

// The rows of one segment that have the same actual and the same predictions.
struct AlikeRows {
  struct InCluster {
    Digest cluster;
    std::uint64_t rows = 0;
  };

  std::uint64_t rows() const { return count; }
  void merge(const AlikeRows& other) {
    count += other.count;
    clusters.insert(clusters.end(), other.clusters.begin(), other.clusters.end());
  }

  std::uint64_t count = 0;
  std::vector<InCluster> clusters;  // of those rows that have one
};

class LabelEstimator final : public Tallied<AlikeRows, Estimator> {
 public:
  explicit LabelEstimator(const ScoreRequest& request)
      : Tallied(request.design->compares ? KeySchema{KeyField::actual, KeyField::predicted, KeyField::base}
                                         : KeySchema{KeyField::actual, KeyField::predicted}),
        request_(request),
        of_sets_(request.has_sets()) {}

  void add(const ScoredRows& batch) override {
    const auto predictions = [&](const ScoredRows& model, Side side) {
      return of_sets_ ? sets_[side].read(*model.predicted_sets, model) : model.predicted_labels;
    };
    const std::uint32_t* const actual =
        of_sets_ ? sets_[actual_side].read(*batch.actual_sets, batch) : batch.actual_labels;
    const std::uint32_t* const predicted = predictions(batch, model_side);
    const std::uint32_t* const base = batch.base ? predictions(*batch.base, base_side) : nullptr;
    batch.for_each_known([&](std::size_t row) {
      const std::uint32_t id =
          cell_id(batch.segments[row], actual[row], predicted[row], base ? base[row] : 0);
      AlikeRows& cell = open_cell(id);
      ++cell.count;
      if (batch.clusters && !batch.clusters[row].missing)
        ++finder_.find(id, batch.clusters[row].digest, cell.clusters).rows;
    });
  }

  void seal(const IdNames& names) override {
    finder_ = {};
    if (!of_sets_) return Tallied::seal(names);
    const StringList actual = sets_[actual_side].names(*names.actual);
    const StringList predicted = sets_[model_side].names(*names.predicted);
    const StringList base = names.base ? sets_[base_side].names(*names.base) : StringList();
    sets_ = {};
    Tallied::seal({names.segment_fields, names.append_segment, &actual, &predicted, &base});
  }

  ErrorsByClass errors(const Query& query) override {
    const Range cells = cells_of(query.segment);
    if (query.test == Test::clustered_t) return {{Classes::none, clustered_accuracy(query, cells)}};
    if (request_.average != Average::none) return {{Classes::none, jackknife(query, cells)}};
    return jackknife_each_class(query.metric, answers(cells, model_side, query.classes), query.classes,
                                request_);
  }

  // For two models' shares of the same rows.
  std::optional<ZeroOneCounts> count_ones(const Query& query) override {
    const Range cells = cells_of(query.segment);
    const auto value_of = [&](std::size_t cell, Side side, const Classes& classes) {
      return answer(cell, side, classes).counts_for(query.metric, classes);
    };
    ZeroOneCounts counts;
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
      if (const std::optional<bool> own = value_of(cell, model_side, query.classes))
        counts.add(*own, value_of(cell, base_side, *query.base_classes).value(), rows(cell));
    }
    return counts;
  }

 private:
  // The fields of the schema.
  enum Side : std::uint8_t { actual_side, model_side, base_side };

  Answer answer(std::size_t cell, Side side, const Classes& classes) const {
    const std::string_view actual = field(cell, actual_side);
    const std::string_view predicted = field(cell, side);
    Answer own = of_sets_ ? answer_of_sets(key_values(actual).front(), key_values(predicted).front(), classes)
                          : Answer{{{classes.of_actual(actual), classes.of_predicted(predicted)}}};
    own.rows = rows(cell);
    return own;
  }

  std::vector<Answer> answers(Range cells, Side side, const Classes& classes) const {
    std::vector<Answer> all;
    all.reserve(cells.end - cells.begin);
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) all.push_back(answer(cell, side, classes));
    return all;
  }

  // A row's value is 1 if it is right, less 1 if the base has it right.
  StandardError clustered_accuracy(const Query& query, Range cells) {
    PowerSums lone_rows;
    std::vector<ClusterLosses> clusters;
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
      const int value = int{answer(cell, model_side, query.classes).is_right()} -
                        int{query.base_classes && answer(cell, base_side, *query.base_classes).is_right()};
      std::uint64_t lone = rows(cell);
      for (const auto& [cluster, count] : (*this)[cell].clusters) {
        clusters.push_back({cluster, count});
        if (value != 0) clusters.back().sum.add(Int128{value} * count, 0);
        lone -= count;
      }
      lone_rows.add({value}, lone);
    }
    return clustered_t_error(clusters, lone_rows);
  }

  StandardError jackknife(const Query& query, Range cells) const {
    const std::vector<Answer> own_answers = answers(cells, model_side, query.classes);
    const LeaveOneOut own(query.metric, own_answers, query.classes, request_);
    std::vector<Answer> base_answers;
    std::optional<LeaveOneOut> base;
    if (query.base_classes) {
      base_answers = answers(cells, base_side, *query.base_classes);
      base.emplace(query.metric, base_answers, *query.base_classes, request_);
    }
    PowerSums figures;
    for (std::size_t i = 0; i < own_answers.size(); ++i) {
      const std::optional<BigNumber> figure = own.without(own_answers[i]);
      const std::optional<BigNumber> base_figure = base ? base->without(base_answers[i]) : BigNumber{};
      if (!figure || !base_figure) return StandardError::undefined(undefined_without_a_row);
      figures.add(*figure - *base_figure, own_answers[i].rows);
    }
    return jackknife_error(figures);
  }

  const ScoreRequest& request_;
  bool of_sets_;
  std::array<SetNumbers, 3> sets_;  // by side
  ClusterFinder finder_;
};

}  // namespace

std::unique_ptr<Estimator> estimate_from_labels(const ScoreRequest& request) {
  return std::make_unique<LabelEstimator>(request);
}

}  // namespace stratfold
