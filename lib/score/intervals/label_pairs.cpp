// The pairing for the metrics of labels and sets: it counts each unit's rows by the actual and both
// predictions.
#include <algorithm>
#include <array>

#include "base/tally/interner.hpp"
#include "score/intervals/leave_one_out.hpp"
#include "score/intervals/pairing.hpp"

namespace stratfold {
namespace {

// Numbers the distinct sets of one column, so that they can be counted as labels are.
class SetNumbers {
 public:
  static constexpr std::uint32_t missing = 0;

  const std::uint32_t* read(const RowSets& sets, const ScoredRows& batch) {
    ids_.resize(batch.size);
    batch.for_each_known([&](std::size_t row) {
      std::uint32_t id = sets.missing[row] ? missing : empty;
      for (const SetMember& member : sets[row]) {
        id = numbers_.find(id, member.spelling, [&] {
          links_.push_back({id, member.spelling});
          return next_id(links_.size() - 1);
        });
      }
      ids_[row] = id;
    });
    return ids_.data();
  }

  // A key of its labels, each followed by a separator; or a missing value.
  std::string name(std::uint32_t id, const StringList& spellings) const {
    if (id == missing) return missing_value("");
    std::string labels;
    for (; id != empty; id = links_[id].rest) (labels += spellings[links_[id].last]) += field_separator;
    return labels;
  }

 private:
  static constexpr std::uint32_t empty = 1;

  // A set is a shorter one and one more label.
  struct Link {
    std::uint32_t rest;
    std::uint32_t last;
  };

  Interner numbers_;
  std::vector<Link> links_{2};
  std::vector<std::uint32_t> ids_;
};

// In ascending order.
std::vector<ClassId> classes_in_set(std::string_view name, const Classes& classes,
                                    ClassId (Classes::*find)(std::string_view) const) {
  std::vector<ClassId> ids;
  for (std::size_t end = 0; (end = name.find(field_separator)) != name.npos; name.remove_prefix(end + 1))
    ids.push_back((classes.*find)(name.substr(0, end)));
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
  return answer;
}

class LabelPairs final : public Pairing {
 public:
  explicit LabelPairs(const ScoreRequest& request)
      : request_(request), of_sets_(request.prediction == Prediction::set) {}

  void add(const PairedRows& rows) override {
    const std::uint32_t* const actual =
        of_sets_ ? sets_[0].read(*rows.base.actual_sets, rows.base) : rows.base.actual_labels;
    const std::uint32_t* const base =
        of_sets_ ? sets_[1].read(*rows.base.predicted_sets, rows.base) : rows.base.predicted_labels;
    const std::uint32_t* const model =
        of_sets_ ? sets_[2].read(*rows.model.predicted_sets, rows.model) : rows.model.predicted_labels;
    rows.base.for_each_known([&](std::size_t row) {
      const std::uint32_t cell =
          index_.find(std::uint64_t{rows.units[row]} << 32 | actual[row],
                      std::uint64_t{base[row]} << 32 | model[row], [&] {
                        open_keys_.push_back({rows.units[row], {actual[row], base[row], model[row]}});
                        open_.push_back(0);
                        return next_id(open_.size() - 1);
                      });
      ++open_[cell];
    });
  }

  void seal(const PairedNames& names) override {
    index_ = {};
    const std::array spellings{names.base.actual, names.base.predicted, names.model.predicted};
    StringList keys;
    for (const auto& [unit, ids] : std::exchange(open_keys_, {})) {
      std::string key(names.units[unit]);
      for (std::size_t side = 0; side < ids.size(); ++side) {
        key += field_separator;
        if (of_sets_) {
          append_field(key, sets_[side].name(ids[side], *spellings[side]));
        } else {
          key += (*spellings[side])[ids[side]];
        }
      }
      keys.push_back(key);
    }
    sealed_ = Tally<std::uint64_t>(keys, std::exchange(open_, {}));
  }

  void merge(Pairing& other) override { sealed_.merge(std::move(static_cast<LabelPairs&>(other).sealed_)); }

  StandardError error(const Contest& contest) override {
    const KeyRange cells(sealed_.keys(), contest.group);
    if (contest.test == Test::jackknife) return jackknife(contest, cells);
    return contest.test == Test::paired_t ? error_of_rows(contest, cells) : error_of_bundles(contest, cells);
  }

 private:
  // The fields of a key, after the unit's.
  enum Side : std::uint8_t { actual_side = 2, base_side, model_side };

  struct OpenKey {
    std::uint32_t unit;
    std::array<std::uint32_t, 3> ids;
  };

  Answer answer(std::size_t cell, Side side, const Classes& classes) const {
    const auto field = [&](Side which) { return key_prefix(key_suffix(sealed_.keys()[cell], which), 1); };
    Answer own =
        of_sets_
            ? answer_of_sets(key_values(field(actual_side)).front(), key_values(field(side)).front(), classes)
            : Answer{{{classes.of_actual(field(actual_side)), classes.of_predicted(field(side))}}};
    own.rows = sealed_.cells()[cell];
    return own;
  }

  // In accuracy, of each of the cell's rows.
  int gain(std::size_t cell, const Contest& contest) const {
    return int{answer(cell, model_side, contest.model).is_right()} -
           int{answer(cell, base_side, contest.base).is_right()};
  }

  StandardError error_of_rows(const Contest& contest, KeyRange cells) const {
    Moments gains;
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell)
      gains.add({gain(cell, contest)}, sealed_.cells()[cell]);
    return paired_t_error(gains);
  }

  StandardError error_of_bundles(const Contest& contest, KeyRange cells) const {
    const auto unit_of = [&](std::size_t cell) { return key_prefix(sealed_.keys()[cell], actual_side); };
    BundleSums bundles;
    for (std::size_t cell = cells.begin; cell < cells.end;) {
      std::uint64_t rows = 0;
      Integer gains;
      for (const std::string_view unit = unit_of(cell); cell < cells.end && unit_of(cell) == unit; ++cell) {
        rows += sealed_.cells()[cell];
        gains += Integer(gain(cell, contest)) * sealed_.cells()[cell];
      }
      bundles.add(rows, {gains});
    }
    return bundles.clustered_t_error();
  }

  StandardError jackknife(const Contest& contest, KeyRange cells) const {
    std::vector<Answer> base_answers;
    std::vector<Answer> model_answers;
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
      base_answers.push_back(answer(cell, base_side, contest.base));
      model_answers.push_back(answer(cell, model_side, contest.model));
    }
    const LeaveOneOut base(contest.metric, base_answers, contest.base, request_);
    const LeaveOneOut model(contest.metric, model_answers, contest.model, request_);
    Moments differences;
    for (std::size_t i = 0; i < base_answers.size(); ++i) {
      const std::optional<BigNumber> from = base.without(base_answers[i]);
      const std::optional<BigNumber> to = model.without(model_answers[i]);
      if (!from || !to) return StandardError::undefined("a figure is undefined without one of the rows");
      differences.add(*to - *from, base_answers[i].rows);
    }
    return jackknife_error(differences);
  }

  const ScoreRequest& request_;
  bool of_sets_;
  std::array<SetNumbers, 3> sets_;
  Interner index_;
  std::vector<OpenKey> open_keys_;
  std::vector<std::uint64_t> open_;
  Tally<std::uint64_t> sealed_;
};

}  // namespace

std::unique_ptr<Pairing> pair_labels(const ScoreRequest& request) {
  return std::make_unique<LabelPairs>(request);
}

}  // namespace stratfold
