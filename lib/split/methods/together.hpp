// The method of --keep-together: a search puts whole bundles into the parts. Users keep seeds: no result may
// change.
#pragma once

#include "split/methods/job.hpp"

namespace stratfold {

struct ByBundle {
  Handle<IdentityColumn> key;
};
std::unique_ptr<Method> make_method(const ByBundle& settings, const Job& job);

}  // namespace stratfold
