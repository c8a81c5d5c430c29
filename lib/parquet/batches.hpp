// Reading: decodes the leaves in use, and sends their values in batches of rows.
#pragma once

#include "parquet/answers.hpp"
#include "parquet/input.hpp"

namespace stratfold {

void send_batches(ParquetInput& input, const protocol::ReadOrder& order, Answers& answers);

}  // namespace stratfold
