// Any kernel and chunk size must read a table, score it and split it just as the plain parser does in one
// piece.
#include <array>

#include "fuzz.hpp"
#include "score/input/gather.hpp"
#include "score/report/arrange.hpp"
#include "score/report/score_report.hpp"
#include "split/methods/methods.hpp"
#include "split/write/row_writer.hpp"
#include "support/in_memory.hpp"
#include "table/columns/strata_columns.hpp"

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
    request.input.delimiter = delimiters[choice];
  if (const unsigned choice = choose(input, 4); choice > 1) request.input.quotes = choice == 2;
  if (const unsigned choice = choose(input, 3); choice > 0) request.input.header = choice == 2;
  request.input.encoding = std::array{"", "", "", "", "", "", "cp1251", "shift_jis"}[choose(input, 8)];
  const unsigned flags = choose(input, 256);
  request.input.ragged = flags & 1;
  request.input.skip_bad = flags & 2;
  request.values.spelling.merging = (flags & 4) ? Merging::loose : Merging::none;
  request.values.spelling.decimal_comma = flags & 8;
  request.input.row_names = (flags & 0x90) == 0x90;
  request.input.skip_lines = (flags & 0xa0) == 0xa0;
  if (choose(input, 4) == 1) request.input.comment = "#";
  if (flags & 0x40) request.values.missing = MissingMarks({"", "-200", "?"});
  return request;
}

void score(const TableRequest& request, const ColumnRef& column, Capture& capture) {
  ScoreRequest asked{
      {find_metric("r2"), find_metric("mape"), find_metric("median-ae"), find_metric("smape")}};
  asked.spelling = request.values.spelling;
  const ScoredTable table = declare_scores(
      request, {}, {.groups = {parse_column("1")}, .actual = {column}, .predicted = {parse_column("2")}},
      asked);
  Pairing pairing(table.pairing, capture);
  Scores scores = gather_scores(pairing, table.uses, asked, capture);
  const Groups groups = arrange_scores(scores, asked, pairing.label_checks(), capture);
  Gate gate;
  report_scores(scores, groups, asked, {Format::pretty}, gate, capture, capture);
}

void split(TableRequest request, const ColumnRef& column, unsigned variant, Capture& capture) {
  const SplitRequest asked{{"valid", "train"}, Holdouts{{Size{{1, 3}}}}, 0, variant & 1 ? 3U : 0U};
  const auto binned = declare_labels(request, {column}, asked.bins > 0);
  std::optional<Handle<IdentityColumn>> key;
  if (variant & 2) key = declare<IdentityColumn>(request, {{parse_column("1-")}});
  const Destination destination = variant & 4 ? Destination(NewColumns{{"split"}, {asked.parts}})
                                              : Destination(PrintedParts{{true, false}});
  request_copy(request, destination);
  Table table(request, capture);
  const Job job{table, asked, binned, capture};
  const auto method = key ? make_method(ByKeyRank{*key}, job) : make_method(ByChance{}, job);
  write_rows(table, *method, destination, capture, capture);
}

}  // namespace

void fuzz_one(std::string_view input) {
  TableRequest request = choose_request(input);
  const ColumnRef column = parse_column(std::array{"1", "2", "y"}[choose(input, 3)]);
  if (column.name && request.input.header == false) return;  // a wrong command line, whatever the input
  const unsigned job = choose(input, 16);
  const std::vector<Kernel> kernels = available_kernels();
  const Tuning tuned{1, kernels[choose(input, static_cast<unsigned>(kernels.size()) - 1)],
                     1 + choose(input, 256) * std::size_t{3}};
  const MemoryFile file(input);
  request.files = {file.path()};

  const auto outcome = [&](const Tuning& tuning) {
    request.input.tuning = tuning;
    if (job >= 12) {
      TableRequest labels = request;
      declare_labels(labels, {column, parse_column("1-")});
      return read_table(labels);
    }
    Capture capture;
    try {
      job < 8 ? split(request, column, job, capture) : score(request, column, capture);
    } catch (const Error& error) {
      require(capture.text.empty());
      return Reading{.error = text_of(error.diagnostic)};
    }
    return Reading{.rows = {{capture.text}}, .warnings = capture.warnings};
  };
  require(outcome(tuned) == outcome({1, kernels.back(), 8192}));
}

}  // namespace stratfold::testing
