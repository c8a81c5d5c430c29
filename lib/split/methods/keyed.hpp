// The method of --key: within a class, the parts take the rows in order of a hash of their keys. Users keep
// seeds: no result may change.
#pragma once

#include "split/methods/job.hpp"

namespace stratfold {

struct ByKeyRank {
  Handle<IdentityColumn> key;
};
std::unique_ptr<Method> make_method(const ByKeyRank& settings, const Job& job);

}  // namespace stratfold
