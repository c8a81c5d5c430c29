// The batches of the Parquet helper as records.
#pragma once

#include <memory>

#include "table/parquet/protocol.hpp"
#include "table/records/records.hpp"

namespace stratfold {

// Each chunk is one batch, with the leaves of the layout's fields; for all_fields, with all the leaves.
std::unique_ptr<Records> parquet_records(const protocol::Schema& schema, const Layout& layout,
                                         const TableRequest& request);

}  // namespace stratfold
