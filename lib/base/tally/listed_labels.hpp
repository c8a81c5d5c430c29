// The labels that the user has listed as the only ones.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/tally/tally.hpp"
#include "base/text/sameness.hpp"

namespace stratfold {

class ListedLabels {
 public:
  // Throws UsageError for a label that is listed twice.
  ListedLabels(std::vector<std::string> labels, Spelling spelling);

  // In the user's order.
  const std::vector<std::string>& labels() const { return labels_; }
  // The place of a label in the list. Unless the spelling keeps them apart, that may hold another spelling of
  // its value, if only one is listed.
  std::optional<std::size_t> index_of(std::string_view label) const;
  // The spelling in that place, or null.
  const std::string* find(std::string_view label) const;
  // Lets true and false stand for 1 and 0, or the other way round, if the list has one such pair and no more.
  void accept_truth_values();
  // "label 'x' is not one of 'a', 'b'".
  std::string describe_foreign(std::string_view label) const;

  // Gives every listed label a cell in a tally of one-field keys. Returns their indexes in the user's order.
  template <class Cell>
  std::vector<std::size_t> complete(Tally<Cell>& tally) const {
    std::map<std::string, Cell> absent;
    for (const std::string& label : labels_) absent[make_key({label})];
    tally.merge(Tally<Cell>(std::move(absent)));
    std::vector<std::size_t> order;
    order.reserve(labels_.size());
    for (const std::string& label : labels_) order.push_back(*tally.keys().find(make_key({label})));
    return order;
  }

 private:
  std::vector<std::string> labels_;
  Spelling spelling_;
  std::map<std::string, std::size_t, std::less<>> indexes_;  // by form, with values kept apart
  std::map<std::string, std::optional<std::size_t>, std::less<>> by_value_;  // nothing if several are listed
};

// How the labels that were found are to be reviewed.
struct LabelChecks {
  Spelling spelling;
  bool are_listed = false;  // by the user, who means them however odd they are
  bool are_files = false;   // under @file, where - is standard input
  bool usual_marks = true;  // of missing values, so the user has not said what ? and - are
  bool may_merge = true;    // --loose and --words are cures; not where they would move other rows
};

}  // namespace stratfold
