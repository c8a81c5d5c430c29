#include "base/diag/diagnostic.hpp"

namespace stratfold {

Cure pass(std::string_view flag, std::string_view more) {
  return {concat("pass ", flag, more), flag};
}

Diagnostic Diagnostic::at(std::string_view in_file, std::uint64_t on_line) const {
  return {problem, cures, std::string(in_file), on_line, doubt};
}

Failure::Failure(std::string problem, Cures cures) : diagnostic{std::move(problem), std::move(cures)} {}

const char* Failure::what() const noexcept {
  return diagnostic.problem.c_str();
}

Error::Error(std::string_view file, std::uint64_t line, std::string problem, Cures cures)
    : Failure(Diagnostic{std::move(problem), std::move(cures), std::string(file), line}) {}

void Observer::doubt(Doubt doubt, Diagnostic diagnostic) {
  if (allows(doubt) || (first_doubt_ && first_doubt_->doubt <= doubt)) return;
  diagnostic.doubt = doubt;
  first_doubt_ = std::move(diagnostic);
}

void Observer::stop_if_in_doubt() const {
  if (!first_doubt_) return;
  if (first_doubt_->doubt == Doubt::direction) throw UsageError(*first_doubt_);
  throw Error(*first_doubt_);
}

void Observer::warn(std::string problem, Cures cures) {
  warn(Diagnostic{std::move(problem), std::move(cures)});
}

}  // namespace stratfold
