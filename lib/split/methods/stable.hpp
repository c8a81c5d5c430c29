// The method of --stable: a row's part follows from its key, the seed and the shares alone.
// stratfold-spec(7) specifies it, and users keep seeds: no result may change.
#pragma once

#include "split/methods/job.hpp"

namespace stratfold {

// The request is for folds, or for hold-outs that are all shares, and has no bins.
struct ByStableHash {
  Handle<IdentityColumn> key;
};
std::unique_ptr<Method> make_method(const ByStableHash& settings, const Job& job);

}  // namespace stratfold
