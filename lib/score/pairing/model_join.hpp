// Models that stand in one table, one under another. A preliminary pass loads the rows of all but the base as
// partners; the table is then read as if it had only the base's.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "score/pairing/join.hpp"

namespace stratfold {

struct JoinedModel {
  std::string name;
  std::unique_ptr<Join> join;  // null for the base
};

// Reads all the files. The models are in the order of PredictionSources::leading_models. Throws Error.
std::vector<JoinedModel> join_models(const JoinTarget& target, const std::vector<std::string>& leading);

// If the only FILE is a folder, and so one model: the cure that makes each file in it a model.
std::optional<Cure> cure_for_lone_folder(const std::vector<std::string>& files);

// Leaves out the sound rows of the other models.
RowFilter only_base_rows(const JoinTarget& target, const std::string& base, std::size_t other_models);

// A join with no partners, which only sees to it that no key is missing or stands twice.
std::unique_ptr<Join> check_keys(const JoinTarget& target);

}  // namespace stratfold
