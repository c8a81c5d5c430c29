// What every method of strat-split and strat-fold is given. A method is a struct of its own settings, and an
// overload make_method(settings, job) that makes the first pass.
#pragma once

#include <memory>
#include <optional>

#include "split/methods/method.hpp"
#include "split/methods/request.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// What it refers to outlives the method.
struct Job {
  Table& table;
  const SplitRequest& request;
  std::optional<Handle<NumberColumn>> binned;  // the first label, if the request has bins
  Observer& observer;
};

}  // namespace stratfold
