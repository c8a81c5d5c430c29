#include "base/diag/diagnostic.hpp"

namespace stratfold {

Cure pass(std::string_view flag, std::string_view more) {
  return {concat("pass ", flag, more), flag};
}

Diagnostic Diagnostic::at(std::string_view in_file, std::uint64_t on_line) const {
  return {problem, cures, std::string(in_file), on_line};
}

Failure::Failure(std::string problem, Cures cures) : diagnostic{std::move(problem), std::move(cures)} {}

const char* Failure::what() const noexcept {
  return diagnostic.problem.c_str();
}

Error::Error(std::string_view file, std::uint64_t line, std::string problem, Cures cures)
    : Failure(Diagnostic{std::move(problem), std::move(cures), std::string(file), line}) {}

void Observer::warn(std::string problem, Cures cures) {
  on_warning({std::move(problem), std::move(cures)});
}

}  // namespace stratfold
