// Models that stand in one table, one under another. A preliminary pass loads the rows of all but the base as
// partners; the table is then read as if it had only the base's.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "score/pairing/join.hpp"

namespace stratfold {

// Reads all the files. Returns a join for each model but the base, by its name. Throws Error.
std::map<std::string, std::unique_ptr<Join>> join_models(const JoinTarget& target, const std::string& base);

// Leaves out the sound rows of the other models.
RowFilter only_base_rows(const JoinTarget& target, const std::string& base, std::size_t other_models);

// A join with no partners, which only sees to it that no key is missing or stands twice.
std::unique_ptr<Join> check_keys(const JoinTarget& target);

}  // namespace stratfold
