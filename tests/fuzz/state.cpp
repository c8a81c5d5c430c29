// A state of either version is refused, or else it can be reported, and written back without change to what
// it holds.
#include <array>

#include "base/state/envelope_reader.hpp"
#include "base/tally/hash.hpp"
#include "base/text/ascii.hpp"
#include "fuzz.hpp"
#include "quota/count_state.hpp"
#include "quota/quota_report.hpp"
#include "score/input/score_state.hpp"
#include "score/report/arrange.hpp"
#include "score/report/score_report.hpp"
#include "support/in_memory.hpp"

namespace stratfold::testing {
namespace {

const Signature signature{"tool"};

// No fuzzer would find the checksum by itself.
std::string sealed(std::string_view lines, StateVersion version) {
  std::string state;
  std::uint64_t count = 0;
  std::uint64_t checksum = 0;
  const auto add = [&](std::string_view fields) {
    const std::size_t kind = std::min(fields.find('\t'), fields.size());
    const std::string line = version == StateVersion::one ? concat("stratfold/1\t", fields)
                                                          : concat("stratfold/2\t", fields.substr(0, kind),
                                                                   "\t-", fields.substr(kind));
    ++count;
    checksum += hash64(line);
    state += line + '\n';
  };
  add("open\ttool");
  for (const std::string_view line : split_at(lines, '\n')) {
    if (!line.empty()) add(line);
  }
  add(concat("close\t", count, '\t', hex(checksum, state_checksum_digits)));
  return state;
}

// A sum of values at the limits may lie beyond them: it has thousands of digits, or an exponent of four.
bool is_far_from_limits(std::string_view state) {
  state = state.substr(0, state.rfind("\tclose\t"));
  for (const std::string_view line : split_at(state, '\n')) {
    for (const std::string_view field : split_at(line, '\t')) {
      const std::string_view exponent = field.substr(field.size() - std::min<std::size_t>(field.size(), 4));
      if (field.size() >= 1000 || (field.find('e') != field.npos && is_digits(exponent))) return false;
    }
  }
  return true;
}

// `merge` reads a file, and prints to a Capture its state or else its report.
template <class Merge>
void check(const std::string& state, Merge merge) {
  Capture first;
  Capture report;
  try {
    merge(MemoryFile(state).path(), true, first);
  } catch (const Error&) {
    return require(first.text.empty());
  }
  try {
    merge(MemoryFile(state).path(), false, report);
  } catch (const Error&) {
    require(report.text.empty());
  }
  if (!is_far_from_limits(first.text)) return;
  Capture second;
  merge(MemoryFile(first.text).path(), true, second);
  require(second.text == first.text);
}

void merge_classes(const std::string& path, bool as_state, Capture& capture) {
  Summary<Integer> summary = merge_counts({path}, signature, capture);
  if (!as_state)
    return report_quotas(std::move(summary), {.queries = {{{{1, 3}}}}, .at_least = 1}, {Format::pretty},
                         capture);
  StateWriter writer(capture, signature);
  write_counts(summary, writer);
}

// A state of version 2 starts with the lines that would take a fuzzer longest to find.
struct Job {
  std::string_view metrics;
  std::string_view heading;
  std::optional<Average> average = {};
};

constexpr std::array jobs{
    Job{"rmse,r2,mape,max-error", ""},
    Job{"mcc,kappa,f1,balanced-accuracy", "", Average::macro},
    Job{"auc", ""},
    Job{"r2,median-ae,smape,rmsle",
        "scored\tvalue+weight\t2\tp\tq\ncell\tvalue+weight\t1\terrors\t1\t2\t1\t5\t3\t9\n"},
    Job{"median-ae", "scored\tvalue\t0\ncell\tvalue\t1\tdistances\t1\t2\t5e-1\n"},
    Job{"quadratic-kappa,mcc,f1", "scored\tlabel+weight\t0\ncell\tlabel+weight\t1\tpairs\t1\t2\t3\t2\t5\n",
        Average::weighted},
    Job{"average-precision,brier,f1",
        "scored\tscore\t0\ncell\tscore\t1\tpairs\t1\ta\t1\t2\ncell\tscore\t1\tscores\t1\ta\t2\t7\n"},
    Job{"auc,average-precision",
        "scored\tprobabilities\t0\ta\tb\ncell\tprobabilities\t1\tactuals\t1\ta\t2\ncell\tprobabilities\t1\tsc"
        "ores\t1\t1\t1\t2\t7\n",
        Average::none},
    Job{"accuracy,f1",
        "scored\tset\t0\ncell\tset\t1\tsizes\t1\t2\t1\t1\t4\ncell\tset\t1\tmembers\t1\ta\t%ff\t4\n",
        Average::samples},
};

ScoreRequest request_of(const Job& job, std::string_view& input) {
  ScoreRequest request;
  for (const std::string_view name : split_at(job.metrics, ',')) request.metrics.push_back(find_metric(name));
  request.average = job.average;
  if (request.has_metric_of(Reads::score) && !job.average) request.positive = "a";
  if (request.positive && request.has_metric_of(Reads::label)) request.thresholds = {{Decimal(), "0"}};
  request.prediction = request.plain_prediction();
  request.folding = static_cast<Folding>(choose(input, 4));
  request.spelling.merging = (choose(input, 2) == 1) ? Merging::loose : Merging::none;
  return request;
}

void merge_models(ScoreRequest request, const std::string& path, bool as_state, Capture& capture) {
  Scores scores = merge_scores({path}, {signature}, request, capture);
  if (as_state) {
    StateWriter writer(capture, signature);
    return write_scores(scores, request, writer);
  }
  const Groups groups = arrange_scores(scores, request, {request.spelling, true, true}, capture);
  Gate gate;
  report_scores(scores, groups, request, {Format::json}, gate, capture, capture);
}

}  // namespace

void fuzz_one(std::string_view input) {
  const unsigned job = choose(input, jobs.size() + 1);
  const unsigned form = choose(input, 8);
  const bool of_scores = job < jobs.size();
  const ScoreRequest request = of_scores ? request_of(jobs[job], input) : ScoreRequest();
  const std::string_view heading = of_scores && form < 6 ? jobs[job].heading : "";
  const std::string state =
      form == 7 ? std::string(input)
      : heading.empty()
          ? sealed(input, form == 6 ? StateVersion::two : StateVersion::one)
          : sealed(concat("shape\t", form % 2, '\t', 1 - form % 2, '\n', heading, input), StateVersion::two);
  if (!of_scores) return check(state, merge_classes);
  check(state, [&](const std::string& path, bool as_state, Capture& capture) {
    merge_models(request, path, as_state, capture);
  });
}

}  // namespace stratfold::testing
