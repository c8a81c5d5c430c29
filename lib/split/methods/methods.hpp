// The methods of strat-split and strat-fold. Each is a struct of its own settings, and an overload of
// make_method, which makes the first pass over the table. stratfold-spec(7) specifies them all, and users
// keep seeds: no result may change.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "base/state/envelope.hpp"
#include "split/methods/method.hpp"
#include "split/methods/request.hpp"
#include "table/columns/label_sets.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// What every method is given. All that it refers to outlives the method.
struct Job {
  Table& table;
  const SplitRequest& request;
  std::optional<Handle<NumberColumn>> binned;  // the first label, if the request has bins
  Observer& observer;
  Pass beside_first_pass = {};  // more work for that pass, and of no use after it
};

// The default.
struct ByChance {};
std::unique_ptr<Method> make_method(const ByChance& settings, const Job& job);

// --key.
struct ByKeyRank {
  Handle<IdentityColumn> key;
};
std::unique_ptr<Method> make_method(const ByKeyRank& settings, const Job& job);

// --keep-together.
struct ByBundle {
  Handle<IdentityColumn> key;
};
std::unique_ptr<Method> make_method(const ByBundle& settings, const Job& job);

// --stable. The request is for folds, or for hold-outs that are all shares, and has no bins.
struct ByStableHash {
  Handle<IdentityColumn> key;
};
std::unique_ptr<Method> make_method(const ByStableHash& settings, const Job& job);

// --multi and --multi-hot.
struct ByLabelSets {
  Handle<LabelSets> sets;
  bool named_by_header = false;               // the labels are the names of columns, not values in the rows
  std::optional<Handle<IdentityColumn>> key;  // of the rows to keep together
};
std::unique_ptr<Method> make_method(const ByLabelSets& settings, const Job& job);

// --counts. Making it throws Error unless the counts have this shard, with the classes that its rows have
// now.
struct ByShard {
  std::string counts_file;
  ShardName own;
  Signature signature;  // what the states must have after their tool
};
std::unique_ptr<Method> make_method(const ByShard& settings, const Job& job);

using MethodSettings = std::variant<ByChance, ByKeyRank, ByBundle, ByStableHash, ByLabelSets, ByShard>;

// Makes the method of these settings, and raises the doubts about its key.
std::unique_ptr<Method> start_method(const MethodSettings& settings, Job job);

}  // namespace stratfold
