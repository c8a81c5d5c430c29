// CSV, TSV, blank-separated columns and plain lists, as a format of records.
#pragma once

#include "table/records/records.hpp"

namespace stratfold {

const TextFormat& csv_format();

}  // namespace stratfold
