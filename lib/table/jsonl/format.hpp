// JSON Lines as a format of records: a line is a record, and the members of its object are its fields.
#pragma once

#include "table/records/records.hpp"

namespace stratfold {

const TextFormat& json_lines_format();

}  // namespace stratfold
