// Says which class each label of one model stands for, and numbers the classes in the order of a report.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/tally/respeller.hpp"
#include "score/metrics/request.hpp"

namespace stratfold {

using ClassId = std::uint32_t;

// Labels as fields of a key, with the rows of the cells that have them.
using LabelRows = std::map<std::string_view, std::uint64_t>;

// The labels in one model's statistics, into whose keys they point. A missing value is no label.
struct LabelsMet {
  LabelsMet(const Statistics& statistics, std::size_t segment_fields);

  LabelRows actual;
  LabelRows predicted;
};

// Whether a field of a key is the label of --positive. A column of scores or grades is judged as it is read,
// so there true stands for 1, or 1 for true, before it is known that the column holds nothing else.
bool is_positive_label(std::string_view field, const ScoreRequest& request);

class Classes {
 public:
  // For a label that a set lacks, or a prediction that is missing.
  static constexpr ClassId none = ~ClassId{0};
  // In place of an actual class, beside the class of a label that is masked.
  static constexpr ClassId masked = none - 1;

  // For each model. `respeller` is for keys of one label, and the request must outlive the result. Throws
  // Error if the positive class is neither listed nor held by any column, or a metric needs an order that the
  // labels lack.
  static std::vector<Classes> of_models(const std::vector<LabelsMet>& met, const Respeller& respeller,
                                        const ScoreRequest& request, const std::string& source);

  // For one column of scores: the least verdict that stands for the positive class.
  void predict_positive_from(std::uint32_t verdict) { least_positive_verdict_ = verdict; }

  std::size_t size() const { return names().size(); }
  // The classes below this number are the user's list, and count even where they have no rows.
  std::size_t listed() const { return listed_; }
  std::string_view name(ClassId id) const { return id == none ? "NA" : std::string_view(names()[id]); }
  std::optional<ClassId> positive() const { return positive_; }
  // Those of a repeated --positive, in ascending order.
  const std::vector<ClassId>& chosen() const { return chosen_; }
  bool is_positive(ClassId id) const { return id == positive_ || std::ranges::binary_search(chosen_, id); }
  // Whether an average over the classes takes it in.
  bool is_averaged(ClassId id) const { return chosen_.empty() || is_positive(id); }
  // For a metric that needs_order: lower for an earlier class, and equal for labels that are one number.
  std::uint32_t rank(ClassId id) const { return ranks_.empty() ? id : ranks_[id]; }

  // Each takes a field of a key, as it was read. A prediction may be a verdict.
  ClassId of_actual(std::string_view field) const { return find(actual_, field); }
  ClassId of_predicted(std::string_view field) const;
  // For a member of an actual set: the class of its label if that is masked, and otherwise none.
  ClassId of_masked(std::string_view field) const;

  // The labels that occur on each side, in the spelling of their classes.
  const std::map<std::string, std::uint64_t>& actual_labels() const { return actual_labels_; }
  const std::map<std::string, std::uint64_t>& predicted_labels() const { return predicted_labels_; }

 private:
  using Ids = std::unordered_map<std::string_view, ClassId>;

  Classes(const LabelsMet& met, const Respeller& respeller, const ScoreRequest& request,
          const std::string& source);

  static ClassId find(const Ids& ids, std::string_view field);
  const std::vector<std::string>& names() const { return listed_names_ ? *listed_names_ : own_names_; }
  std::optional<ClassId> find_label(std::string_view label, const ScoreRequest& request) const;
  // The class is added if only other models predict it.
  ClassId find_or_add(const std::string& label, const ScoreRequest& request);
  void keep_two_classes(const ScoreRequest& request);
  void rank_classes(const ScoreRequest& request, const std::string& source);

  const std::vector<std::string>* listed_names_ = nullptr;  // the request's, which all models share
  std::vector<std::string> own_names_;
  std::size_t listed_ = 0;
  std::optional<ClassId> positive_;
  std::vector<ClassId> chosen_;
  std::vector<std::optional<ClassId>> found_positives_;  // for each of the request's, if this model has it
  std::size_t maskable_ = 0;                             // the columns of --multi-hot
  std::optional<std::uint32_t> least_positive_verdict_;
  std::vector<std::uint32_t> ranks_;  // empty if the ids are in order
  Ids actual_;
  Ids predicted_;
  std::map<std::string, std::uint64_t> actual_labels_;
  std::map<std::string, std::uint64_t> predicted_labels_;
};

}  // namespace stratfold
