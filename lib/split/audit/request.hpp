// What strat-check is asked to look at, and what it can find.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "split/calendar/span.hpp"
#include "split/methods/balance.hpp"
#include "split/time/time_column.hpp"
#include "table/columns/label_sets.hpp"
#include "table/rows/rows.hpp"

namespace stratfold {

struct AuditRequest {
  std::optional<Handle<TextColumn>> part;  // the first field of the row's key; without it each file is a part

  // Text labels are the rest of the row's key.
  bool has_classes = false;
  std::uint64_t bins = 0;
  std::optional<Handle<NumberColumn>> binned;
  std::optional<Handle<LabelSets>> sets;
  bool sets_by_column = false;  // each of their labels is the name of a column
  Fraction tolerance = Balance::default_tolerance();

  std::optional<Handle<IdentityColumn>> key;
  bool duplicates = false;
  Merging row_merging = Merging::words;
  bool lists_leaks = false;  // of the key or else of whole rows, in place of the counts
  bool summarises = false;   // in place of the counts too

  std::optional<Handle<TimeColumn>> time;
  std::optional<Span> gap;                      // not in rows
  std::optional<Handle<IdentityColumn>> group;  // the parts follow each other within each
};

// The faults of one kind.
struct Finding {
  std::string summary;  // "3 keys are in more than one part"
  Faults faults;
};

}  // namespace stratfold
