// Models that stand in one table, one under another. A first pass loads the rows of all but the base as
// partners; the table is then read as if it had only the base's.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "table/join/join.hpp"

namespace stratfold {

// Reads all the files. Returns a join for each model but the base, by its name. The request is that of the
// files, and ends with the uses for the model and the key. Throws Error.
std::map<std::string, std::unique_ptr<Join>> join_models(TableFiles& files, const TableRequest& request);

// Leaves out the sound records of the other models.
std::unique_ptr<Records> only_base_records(std::unique_ptr<Records> all, const TableFile& file,
                                           const TableRequest& request, std::size_t other_models);

// A join with no partners, which only sees to it that no key is missing or stands twice.
std::unique_ptr<Join> check_keys(const TableRequest& request);

}  // namespace stratfold
