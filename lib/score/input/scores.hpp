// What is kept of the predictions, for each model, whether it came from a table, a batch or states.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/tally/summary.hpp"
#include "score/input/score_columns.hpp"
#include "score/intervals/uncertainty.hpp"
#include "score/metrics/model.hpp"

namespace stratfold {

struct Scores {
  // Of the models that a report names, even if that is one without a name.
  std::size_t model_count() const { return std::max<std::size_t>(names.size(), 1); }
  // What a message about one of those starts with, if there are several.
  std::string about_model(std::size_t model) const {
    return names.empty() ? "" : concat("for the model ", quote(names[model]), ", ");
  }
  // The place in `models` of one of those, at one of the request's thresholds.
  std::size_t place_of(std::size_t model, std::size_t threshold) const {
    const std::size_t each = models.size() / model_count();
    return each > 1 ? model * each + threshold : model;
  }

  // None for an empty input. Under --multi-hot each threshold makes other sets, and has a Model of its own.
  std::vector<Model> models;
  std::vector<Estimators> estimators;  // for each of `models`, if they come from a table
  std::vector<std::string> names;      // of the models, if there are several
  std::optional<KeyShape> shape;       // of a segment, but for its block; unknown for an empty input
  MissingCounts missing;
  std::uint64_t skipped = 0;
  ProbabilityNotes notes;
  std::string source;                  // the input's name
  std::set<std::string> empty_groups;  // under -g @file, the keys of the files that have no rows

  // Only a table knows these.
  std::vector<ModelColumns> columns;       // for each of `models`, while the table lasts
  std::vector<std::uint64_t> absent_keys;  // for each model joined by key, the scored rows without a partner
  std::string class_names;                 // the column that names the actuals' classes, if they are codes
  std::vector<std::string> group_names;    // of the columns of -g
  std::set<std::size_t> file_fields;       // those of a group's key that are @file
};

}  // namespace stratfold
