// Checks the rows of a report against the user's requirements, such as mae<=0.5.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/exact/figure.hpp"

namespace stratfold {

class Gate {
 public:
  struct Requirement {
    std::string text;
    std::size_t column = 0;
    bool wants_less = false;
    bool or_equal = false;
    Fraction bound = {};
    int places = 0;                          // to show a figure with
    std::vector<std::string> examples = {};  // of the rows that failed
    std::uint64_t failed = 0;
  };

  Gate() = default;
  // Each requirement is "COLUMN OP NUMBER". Throws UsageError unless it is that, for one of these columns.
  Gate(const std::vector<std::string>& requirements, const std::vector<std::string>& columns);

  const std::vector<Requirement>& requirements() const { return requirements_; }
  // A row has a number for each column. Its `names`, such as "group 'a'", tell it from the others.
  void check(std::span<const Figure> numbers, const std::vector<std::string>& names);
  // One for each requirement that some row failed. A report without rows fails them all.
  std::vector<Diagnostic> failures() const;

 private:
  static Requirement parse(const std::string& text, const std::vector<std::string>& columns);

  std::vector<Requirement> requirements_;
  bool any_row_ = false;
};

}  // namespace stratfold
