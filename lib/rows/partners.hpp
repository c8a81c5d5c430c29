// The rows of a joined file, such as a file of predictions, that go with a batch of the table's own.
#pragma once

#include "records/records.hpp"

namespace stratfold {

// One thread's view of one joined file.
class Partners {
 public:
  virtual ~Partners() = default;

  // Finds the partners of a batch, and returns whether any is bad. Throws if the rows cannot be matched.
  virtual bool match(const Records& records) = 0;
  // The raw values of the joined layout's fields[index]; absent for a row without a partner.
  virtual Slices field(std::size_t index) const = 0;
  // What is wrong with the row's partner as a whole, if anything.
  virtual const Diagnostic* fault(std::size_t row) const = 0;
  // Puts a diagnostic about a value of the row's partner in its place; or says that there is no partner.
  virtual Diagnostic locate(Diagnostic what, std::size_t row) const = 0;
};

}  // namespace stratfold
