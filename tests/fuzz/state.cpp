// A state is refused, or else it can be reported, and written back without change to what it holds.
#include "shard/state.hpp"

#include "fuzz.hpp"
#include "holdout/quota_report.hpp"
#include "score/score_report.hpp"
#include "support/in_memory.hpp"

namespace stratfold::testing {
namespace {

// No fuzzer would find the checksum by itself.
std::string sealed(std::string_view lines, const Signature& signature) {
  Capture capture;
  StateWriter writer(capture, signature);
  for (const std::string_view line : split_at(lines, '\n')) {
    if (!line.empty()) writer.write({std::string(line)});
  }
  writer.close();
  return capture.text;
}

template <class Cell>
std::string rewritten(const std::string& state, const StateKind& kind) {
  Capture capture;
  Summary<Cell> summary = merge_states<Cell>({MemoryFile(state).path()}, kind, capture);
  StateWriter writer(capture, kind.signature);
  write_state(summary, kind, writer);
  return capture.text;
}

template <class Cell, class Print>
void check(std::string_view input, const StateKind& kind, Print print) {
  const bool raw = choose(input, 8) == 7;
  const std::string state = raw ? std::string(input) : sealed(input, kind.signature);
  std::string first;
  Capture capture;
  try {
    first = rewritten<Cell>(state, kind);
    print(merge_states<Cell>({MemoryFile(state).path()}, kind, capture), capture);
  } catch (const Error&) {
    require(capture.text.empty());
  }
  // Sums of values at the limits may lie beyond them.
  if (!first.empty() && first.size() < 4000 && kind.terms == 0)
    require(rewritten<Cell>(first, kind) == first);
}

template <class Cell>
void check_scores(std::string_view input, ScoreRequest request, std::size_t extra_key_fields) {
  request.folding = static_cast<Folding>(choose(input, 3));
  request.spelling.loose = choose(input, 2) == 1;
  check<Cell>(input, {{"tool"}, extra_key_fields, request.terms()},
              [&](Summary<Cell> summary, Capture& capture) {
                report_scores(std::move(summary), request, {request.spelling, true, true}, {Format::json},
                              capture, capture);
              });
}

}  // namespace

void fuzz_one(std::string_view input) {
  switch (choose(input, 4)) {
    case 0:
      return check<Integer>(input, {.signature = {"tool"}, .needs_names = true},
                            [](Summary<Integer> summary, Capture& capture) {
                              report_quotas(std::move(summary), {.queries = {{{{1, 3}}}}, .at_least = 1},
                                            {Format::pretty}, capture);
                            });
    case 1:
      return check_scores<ErrorSums>(input, {{find_metric("rmse"), find_metric("r2")}}, 0);
    case 2:
      return check_scores<Integer>(
          input,
          {{find_metric("mcc"), find_metric("kappa"), find_metric("f1"), find_metric("balanced-accuracy")}},
          2);
    default:
      return check_scores<Histogram>(input, {.metrics = {find_metric("auc")}, .positive = "a"}, 1);
  }
}

}  // namespace stratfold::testing
