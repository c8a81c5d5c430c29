#include "shard/state.hpp"

#include <map>

#include "csv/record_parser.hpp"
#include "text/ascii.hpp"

namespace stratfold {
namespace {

using Fields = std::span<const std::string_view>;

// Sums of squares of the largest and smallest numbers that a table may hold stay well inside these.
constexpr NumberLimits sum_limits{10'000, 5'000};
constexpr NumberLimits score_limits{max_number_digits, max_number_exponent + max_number_digits};

std::vector<Term> listed_terms(Terms terms) {
  std::vector<Term> listed;
  for (std::size_t term = 0; term < term_count; ++term) {
    if (terms & terms_of(Term(term))) listed.push_back(Term(term));
  }
  return listed;
}

std::vector<std::string> shape_fields(KeyShape shape) {
  std::vector<std::string> fields{"shape", std::to_string(shape.names), shape.fold ? "1" : "0"};
  if (shape.decimal_comma) fields.emplace_back("comma");
  return fields;
}

// Each of these calls emit(values) for every line that the cell needs.
template <class Emit>
void encode(const Integer& count, Terms /*terms*/, Emit emit) {
  emit({count.to_string()});
}

template <class Emit>
void encode(const ErrorSums& sums, Terms terms, Emit emit) {
  std::vector<std::string> values{std::to_string(sums.rows())};
  for (const Term term : listed_terms(terms)) values.push_back(canonical_text(to_decimal(sums.value(term))));
  emit(values);
}

template <class Emit>
void encode(Histogram& histogram, Terms /*terms*/, Emit emit) {
  if (histogram.rows() == 0) emit({"0", "0"});
  for (Histogram::Cursor cursor(histogram); !cursor.done(); cursor.next()) {
    emit({std::to_string(cursor.rows()), canonical_text(cursor.value().decimal())});
  }
}

template <class Cell>
class StateMerger {
 public:
  explicit StateMerger(const StateKind& kind) : kind_(kind), terms_(listed_terms(kind.terms)) {}

  bool take(Fields fields) {
    const std::string_view line_kind = fields.front();
    fields = fields.subspan(1);
    if (line_kind == "cell") return take_cell(fields);
    const std::optional<std::uint64_t> count = fields.empty() ? std::nullopt : parse_count(fields.front());
    if (!count) return false;
    if (line_kind == "shape") return take_shape(*count, fields.subspan(1));
    if (line_kind == "skipped" && fields.size() == 1) {
      summary_.skipped += *count;
      return true;
    }
    const std::optional<std::string> mark =
        line_kind == "missing" && fields.size() == 2 ? unescape_field(fields[1]) : std::nullopt;
    if (mark) summary_.missing[*mark] += *count;
    return mark.has_value();
  }

  Summary<Cell> finish(const std::string& source) {
    if (!shapes_agree_ || (key_fields_ && (!summary_.shape || *key_fields_ != summary_.shape->fields() +
                                                                                  kind_.extra_key_fields))) {
      throw Error(source, 0,
                  "the states do not fit together: their label, group or fold columns differ, or their "
                  "--decimal-comma; make them all with the same flags");
    }
    summary_.tally = Tally<Cell>(std::move(cells_));
    summary_.source = source;
    return std::move(summary_);
  }

 private:
  bool take_shape(std::uint64_t names, Fields flags) {
    const bool decimal_comma = flags.size() == 2 && flags[1] == "comma";
    if (names > max_columns || (flags.size() != 1 && !decimal_comma) || (flags[0] != "0" && flags[0] != "1"))
      return false;
    const KeyShape shape{names, flags[0] == "1", decimal_comma};
    shapes_agree_ = shapes_agree_ && summary_.shape.value_or(shape) == shape;
    summary_.shape = shape;
    return !kind_.needs_names || (shape.names > 0 && !shape.fold);
  }

  bool take_cell(Fields fields) {
    const std::size_t values = std::is_same_v<Cell, Histogram> ? 2 : 1 + terms_.size();
    if (fields.size() < values) return false;
    std::vector<std::string> key;
    for (const std::string_view field : fields.first(fields.size() - values)) {
      std::optional<std::string> value = unescape_field(field);
      if (!value) return false;
      key.push_back(std::move(*value));
    }
    shapes_agree_ = shapes_agree_ && key_fields_.value_or(key.size()) == key.size();
    key_fields_ = key.size();
    return decode(fields.last(values), cells_[make_key(key)]);
  }

  // Rows, unlike weights, stay far below 64 bits in all.
  std::optional<std::uint64_t> take_rows(std::string_view digits) {
    const std::optional<std::uint64_t> rows = parse_count(digits);
    if (!rows || *rows >= Histogram::max_rows - rows_) return std::nullopt;
    rows_ += *rows;
    return rows;
  }

  bool decode(Fields values, Integer& count) {
    if (!kind_.needs_names && !take_rows(values[0])) return false;
    const std::optional<Integer> value =
        std::cmp_less_equal(values[0].size(), sum_limits.digits) ? Integer::parse(values[0]) : std::nullopt;
    count += value.value_or(0);
    return value.has_value();
  }

  bool decode(Fields values, ErrorSums& sums) {
    const std::optional<std::uint64_t> rows = take_rows(values[0]);
    sums.add_rows(rows.value_or(0));
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      if (parse_decimal(values[i + 1], DecimalMark::point, decimal_, sum_limits) != NumberFault::none)
        return false;
      if (decimal_.negative && terms_[i] != Term::error && terms_[i] != Term::actual) return false;
      sums.add(terms_[i], to_big(to_number(decimal_)));
    }
    return rows.has_value();
  }

  bool decode(Fields values, Histogram& histogram) {
    const std::optional<std::uint64_t> rows = take_rows(values[0]);
    if (!rows || parse_decimal(values[1], DecimalMark::point, decimal_, score_limits) != NumberFault::none)
      return false;
    if (*rows > 0) histogram.add(Ordinal::of(to_number(decimal_)), *rows);
    return true;
  }

  const StateKind& kind_;
  std::vector<Term> terms_;
  Summary<Cell> summary_;
  std::map<std::string, Cell> cells_;
  std::optional<std::size_t> key_fields_;
  bool shapes_agree_ = true;
  std::uint64_t rows_ = 0;
  Decimal decimal_;
};

}  // namespace

template <class Cell>
void write_state(Summary<Cell>& summary, const StateKind& kind, StateWriter& writer) {
  if (summary.shape) writer.write(shape_fields(*summary.shape));
  for (const auto& [mark, count] : summary.missing)
    writer.write({"missing", std::to_string(count), escape_field(mark)});
  if (summary.skipped > 0) writer.write({"skipped", std::to_string(summary.skipped)});
  for (std::size_t i = 0; i < summary.tally.size(); ++i) {
    std::vector<std::string> start{"cell"};
    if (summary.shape->fields() + kind.extra_key_fields > 0) {
      for (const std::string& value : key_values(summary.tally.keys()[i]))
        start.push_back(escape_field(value));
    }
    encode(summary.tally.cells()[i], kind.terms, [&](const std::vector<std::string>& values) {
      std::vector<std::string> fields = start;
      fields.insert(fields.end(), values.begin(), values.end());
      writer.write(fields);
    });
  }
  writer.close();
}

template <class Cell>
Summary<Cell> merge_states(const std::vector<std::string>& files, const StateKind& kind, Observer& observer) {
  StateMerger<Cell> merger(kind);
  Summary<Cell> summary = merger.finish(read_states(
      files, kind.signature, [&](Fields fields) { return merger.take(fields); }, observer));
  if (summary.skipped > 0) observer.warn(concat("the shards skipped ", count_of(summary.skipped, "bad row")));
  return summary;
}

template void write_state(Summary<Integer>&, const StateKind&, StateWriter&);
template void write_state(Summary<ErrorSums>&, const StateKind&, StateWriter&);
template void write_state(Summary<Histogram>&, const StateKind&, StateWriter&);
template Summary<Integer> merge_states(const std::vector<std::string>&, const StateKind&, Observer&);
template Summary<ErrorSums> merge_states(const std::vector<std::string>&, const StateKind&, Observer&);
template Summary<Histogram> merge_states(const std::vector<std::string>&, const StateKind&, Observer&);

}  // namespace stratfold
