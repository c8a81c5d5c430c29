// Any kernel and chunk size must read a table, score it and split it just as the plain parser does in one
// piece.
#include <array>

#include "commands/splits/split.hpp"
#include "fuzz.hpp"
#include "score/arrange.hpp"
#include "score/gather.hpp"
#include "score/score_report.hpp"
#include "support/in_memory.hpp"

namespace stratfold::testing {
namespace {

TableRequest choose_request(std::string_view& input) {
  TableRequest request;
  const std::array<Delimiter, 6> delimiters{{{Separation::character, ","},
                                             {Separation::character, "\t"},
                                             {Separation::character, " "},
                                             {Separation::character, "§"},
                                             {Separation::blanks, ""},
                                             {}}};
  if (const unsigned choice = choose(input, 12); choice < delimiters.size())
    request.delimiter = delimiters[choice];
  if (const unsigned choice = choose(input, 4); choice > 1) request.quotes = choice == 2;
  if (const unsigned choice = choose(input, 3); choice > 0) request.header = choice == 2;
  request.encoding = std::array{"", "", "", "", "", "", "cp1251", "shift_jis"}[choose(input, 8)];
  const unsigned flags = choose(input, 256);
  request.ragged = flags & 1;
  request.skip_bad = flags & 2;
  request.spelling.loose = flags & 4;
  request.spelling.decimal_comma = flags & 8;
  request.row_names = (flags & 0x90) == 0x90;
  request.skip_lines = (flags & 0xa0) == 0xa0;
  if (flags & 0x40) request.missing = MissingMarks({"", "-200", "?"});
  return request;
}

void score(TableRequest request, const ColumnRef& column, Capture& capture) {
  ScoreRequest asked{
      {find_metric("r2"), find_metric("mape"), find_metric("median-ae"), find_metric("smape")}};
  asked.spelling = request.spelling;
  request.uses.clear();
  const ScoreUses uses = declare_scores(
      request, {.groups = {parse_column("1")}, .actual = {column}, .predicted = {parse_column("2")}}, asked);
  Table table(request, capture);
  Scores scores = gather_scores(table, uses, asked, capture);
  const Groups groups = arrange_scores(scores, asked, request.label_checks(), capture);
  Gate gate;
  report_scores(scores, groups, asked, {Format::pretty}, gate, capture, capture);
}

void split(TableRequest request, const ColumnRef& column, unsigned variant, Capture& capture) {
  SplitRequest split{.parts = {"valid", "train"}, .sizes = {{{1, 3}}}, .bins = variant & 1 ? 3U : 0U};
  request.uses = {{Role::label, {column}, split.bins > 0}};
  if (variant & 2) {
    split.method = Method::by_key;
    request.uses.push_back({Role::identity, {parse_column("1-")}});
  }
  request.copies_rows = true;
  request.adds_column = variant & 4;
  split.destination =
      request.adds_column ? Destination{.columns = {"split"}} : Destination{.printed_parts = {true, false}};
  Table table(request, capture);
  split_table(table, split, capture, capture);
}

}  // namespace

void fuzz_one(std::string_view input) {
  TableRequest request = choose_request(input);
  const ColumnRef column = parse_column(std::array{"1", "2", "y"}[choose(input, 3)]);
  const unsigned job = choose(input, 16);
  const std::vector<Kernel> kernels = available_kernels();
  const Tuning tuned{1, kernels[choose(input, static_cast<unsigned>(kernels.size()) - 1)],
                     1 + choose(input, 256) * std::size_t{3}};
  const MemoryFile file(input);
  request.files = {file.path()};

  const auto outcome = [&](const Tuning& tuning) {
    request.tuning = tuning;
    request.uses = {{Role::label, {column, parse_column("1-")}}};
    if (job >= 12) return read_table(request);
    Capture capture;
    try {
      job < 8 ? split(request, column, job, capture) : score(request, column, capture);
    } catch (const Error& error) {
      require(capture.text.empty());
      return Reading{.error = render(error.diagnostic, {})};
    }
    return Reading{.rows = {{capture.text}}, .warnings = capture.warnings};
  };
  require(outcome(tuned) == outcome({1, kernels.back(), 8192}));
}

}  // namespace stratfold::testing
