// The method of --counts: one shard of a table fills its share of the plan that one run over all shards would
// make. stratfold-spec(7) specifies it, and users keep seeds: no result may change.
#pragma once

#include <string>

#include "base/state/envelope.hpp"
#include "split/methods/job.hpp"

namespace stratfold {

struct ByShard {
  std::string counts_file;
  ShardName own;
  Signature signature;  // what the states must have after their tool
};

// Throws Error unless the counts have this shard, with the classes that its rows have now.
std::unique_ptr<Method> make_method(const ByShard& settings, const Job& job);

}  // namespace stratfold
