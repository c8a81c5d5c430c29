// The columns that give a row its class in a split or an audit.
#pragma once

#include <optional>

#include "table/columns/number_column.hpp"
#include "table/columns/text_column.hpp"

namespace stratfold {

// The labels join the row's key. If `binned`, the first holds numbers instead, and its handle is returned.
inline std::optional<Handle<NumberColumn>> declare_labels(TableRequest& request,
                                                          const std::vector<ColumnRef>& columns,
                                                          bool binned = false) {
  using Take = ColumnUse::Take;
  declare<TextColumn>(request, {.columns = columns,
                                .if_missing = IfMissing::unlabelled,
                                .take = binned ? Take::rest : Take::all,
                                .in_key = true,
                                .listed = true});
  if (!binned) return std::nullopt;
  return declare<NumberColumn>(
      request, {.columns = columns, .if_missing = IfMissing::unlabelled, .take = Take::first});
}

}  // namespace stratfold
