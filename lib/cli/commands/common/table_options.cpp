#include "cli/commands/common/table_options.hpp"

#include <cstdlib>

#include "base/io/threads.hpp"
#include "base/text/nearest.hpp"
#include "base/text/unicode.hpp"
#include "table/files/dataset.hpp"
#include "table/files/source.hpp"

namespace stratfold {
namespace option {

const Text delimiter{'d',
                     "delimiter",
                     "D",
                     "one character, tab, blank or none (default: detected)",
                     ValueHint::none,
                     {"tab", "blank", "none", ",", ";", "|"}};
const Switch header{'H', "header", "the first row is a header"};
const Switch no_header{0, "no-header", "the first row is data"};
const Switch row_names{0, "row-names", "rows start with a name that the header lacks, as R writes them"};
const Count skip{0, "skip", "N", "ignore the first N lines of each file", 0};
const Text comment{
    0, "comment", "C", "ignore the lines that start with the character C", ValueHint::none, {"#", "%"}};
const Switch quotes{0, "quotes", "RFC 4180 quoting, even between tabs or blanks"};
const Switch no_quotes{0, "no-quotes", "quotes are ordinary characters"};
const Text encoding{0,
                    "encoding",
                    "NAME",
                    "any iconv name (default: UTF-8)",
                    ValueHint::none,
                    {"utf-8", "utf-16", "cp1251", "cp1252", "latin1", "koi8-r", "cp932", "gb18030"}};
const Switch decimal_comma{0, "decimal-comma", "the comma is the decimal mark"};
const Switch ragged{0, "ragged", "accept any row that has the columns in use"};
const Switch skip_bad{0, "skip-bad", "leave out rows with a bad field count or value"};

const List column{'c', "column", "the label columns, by name or number", ValueHint::column};
const List na{0, "na", "the values that mean missing"};
const Switch loose{0, "loose", "merge names that differ only in letter case or in a number's spelling"};
const Switch words{0, "words", "merge also those that differ in blanks or punctuation"};
const List labels{'l', "labels", "the only labels there may be, in output order"};
const Text labels_file{0, "labels-file", "FILE", "the same, one a line", ValueHint::file};

const List allow{0,
                 "allow",
                 "go on despite these doubts, which a message names",
                 ValueHint::none,
                 {doubt_names.begin(), doubt_names.end()}};
const Count threads{'j', "threads", "N", "use N threads (default: all CPUs)", 1};

}  // namespace option

namespace {

// Whether the text is a single character that may separate fields: neither a quote nor a line end.
bool is_one_character(std::string_view text) {
  const bool possible = !text.empty() && text != "\"" && !is_line_end(text[0]);
  return possible && take_character(text).code != not_a_character && text.empty();
}

std::optional<Delimiter> separator_named(const std::string& text) {
  if (text == "tab" || text == "\\t") return Delimiter{Separation::character, "\t"};
  if (text == "blank") return Delimiter{Separation::blanks, {}};
  if (is_one_character(text)) return Delimiter{Separation::character, text};
  return std::nullopt;
}

Delimiter parse_delimiter(const std::string& text) {
  if (text == "none") return {};
  if (const std::optional<Delimiter> delimiter = separator_named(text)) return *delimiter;
  throw UsageError(concat("--delimiter ", quote(text), " is not possible"),
                   {"give tab, blank, none, or one character that is no quote or line end"});
}

std::optional<bool> either(const Arguments& arguments, const Switch& yes, const Switch& no) {
  arguments.at_most_one({yes, no});
  return arguments.has(yes) || arguments.has(no) ? std::optional(arguments.has(yes)) : std::nullopt;
}

Tuning tuning_of(const Arguments& arguments) {
  Tuning tuning;
  tuning.threads = std::min<std::size_t>(arguments[option::threads].value_or(usable_cpus()), max_threads);
  if (const char* name = std::getenv("STRATFOLD_KERNEL"); name && *name) {
    std::vector<std::string> names;
    for (const Kernel& kernel : available_kernels()) {
      if (kernel.name == name) tuning.kernel = kernel;
      names.emplace_back(kernel.name);
    }
    if (tuning.kernel.name != name) {
      throw UsageError(concat("STRATFOLD_KERNEL=", quote(name), " does not run here"),
                       {"pick one of " + some_of(names, names.size())});
    }
  }
  if (const char* digits = std::getenv("STRATFOLD_CHUNK_BYTES"); digits && *digits) {
    tuning.chunk_bytes = parse_count(digits).value_or(0);
    if (tuning.chunk_bytes == 0 || tuning.chunk_bytes > max_record_bytes) {
      throw UsageError(concat("STRATFOLD_CHUNK_BYTES=", quote(digits), " is not possible"),
                       {concat("give 1 to ", max_record_bytes)});
    }
  }
  return tuning;
}

Spelling spelling_of(const Arguments& arguments, SameValues values) {
  const Doubt keeps_apart = values == SameValues::doubted ? Doubt::spelling : Doubt::verbatim;
  return {arguments.has(option::words)   ? Merging::words
          : arguments.has(option::loose) ? Merging::loose
                                         : Merging::none,
          allowed_doubts(arguments).has(keeps_apart) ? SameValues::apart : values,
          arguments.has(option::decimal_comma)};
}

ListedLabels read_labels_file(const std::string& path, bool batch, Spelling spelling) {
  InputFile file(path);
  TextSource source(file, {});
  std::vector<std::string> labels;
  while (const auto line = source.read_line()) {
    if (!batch && !is_utf8(*line))
      throw Error(file.name(), source.lines(), "the label is not UTF-8", {"save the file as UTF-8"});
    if (!trim(*line).empty()) labels.push_back(as_value(*line, batch));
  }
  if (labels.empty()) throw Error(file.name(), 0, "there are no labels here", {"write one a line"});
  try {
    return {std::move(labels), spelling};
  } catch (const UsageError& error) {
    throw Error(error.diagnostic.at(file.name()));
  }
}

std::vector<ColumnRef> parse_columns(const std::vector<std::string>& items) {
  std::vector<ColumnRef> columns;
  columns.reserve(items.size());
  for (const std::string& item : items) columns.push_back(parse_column(item));
  return columns;
}

std::vector<std::string> value_list(const Arguments& arguments, const List& list, bool batch) {
  std::vector<std::string> values = arguments[list];
  for (std::string& value : values) value = as_value(value, batch);
  return values;
}

std::optional<ListedLabels> labels_in(const Arguments& arguments, bool batch, Spelling spelling) {
  arguments.at_most_one({option::labels, option::labels_file});
  const std::vector<std::string>& files = arguments.files();
  if (arguments[option::labels_file] == "-" &&
      (files.empty() || std::count(files.begin(), files.end(), "-") > 0)) {
    throw UsageError("standard input cannot hold both the labels and the data",
                     {"put one of them in a file"});
  }
  if (const auto path = arguments[option::labels_file]) return read_labels_file(*path, batch, spelling);
  if (!arguments.has(option::labels)) return std::nullopt;
  return ListedLabels(value_list(arguments, option::labels, batch), spelling);
}

}  // namespace

Allowed allowed_doubts(const Arguments& arguments) {
  const std::vector<std::string> names(doubt_names.begin(), doubt_names.end());
  Allowed allowed;
  for (const std::string& item : arguments[option::allow]) {
    const auto name = std::ranges::find(names, trim(item));
    if (name == names.end()) {
      throw UsageError(
          concat("--allow ", quote(item), " names no doubt"),
          {did_you_mistype(trim(item), names).value_or("pick from " + some_of(names, names.size()))});
    }
    allowed.add(static_cast<Doubt>(name - names.begin()));
  }
  return allowed;
}

OptionGroup dialect_options() {
  return {"Reading a table",
          {option::delimiter, option::header, option::no_header, option::row_names, option::skip,
           option::comment, option::quotes, option::no_quotes, option::encoding, option::decimal_comma,
           option::ragged, option::skip_bad}};
}

OptionGroup value_options(bool labels) {
  OptionGroup section{"Values", {option::na, option::loose, option::words}};
  if (labels) section.options.insert(section.options.end(), {option::labels, option::labels_file});
  return section;
}

TableRequest table_request(const Arguments& arguments, SameValues values) {
  TableRequest request;
  request.files = arguments.files();
  if (const auto text = arguments[option::delimiter]) request.input.delimiter = parse_delimiter(*text);
  request.input.header = either(arguments, option::header, option::no_header);
  request.input.quotes = either(arguments, option::quotes, option::no_quotes);
  arguments.at_most_one({option::row_names, option::no_header});
  request.input.skip_lines = arguments[option::skip].value_or(0);
  request.input.comment = arguments[option::comment].value_or("");
  if (arguments.has(option::comment) &&
      (!is_one_character(request.input.comment) || is_blank(request.input.comment[0]) ||
       (request.input.delimiter && request.input.delimiter->character == request.input.comment))) {
    throw UsageError(concat("--comment ", quote(request.input.comment), " is not possible"),
                     {"give one character that is no quote, blank or delimiter"});
  }
  request.input.encoding = arguments[option::encoding].value_or("");
  if (arguments.has(option::encoding) && !is_known_encoding(request.input.encoding)) {
    throw UsageError(concat("--encoding ", quote(request.input.encoding), " is unknown"),
                     {"pick a name from iconv -l"});
  }
  request.input.row_names = arguments.has(option::row_names);
  request.input.ragged = arguments.has(option::ragged);
  request.input.skip_bad = arguments.has(option::skip_bad);
  request.values.spelling = spelling_of(arguments, values);
  request.values.missing = listed_marks(arguments).value_or(MissingMarks());
  request.values.labels = labels_in(arguments, false, request.values.spelling);
  request.input.tuning = tuning_of(arguments);
  return request;
}

std::vector<ColumnRef> column_list(const Arguments& arguments, const Option& option) {
  return parse_columns(arguments.items(option));
}

std::vector<ColumnRef> one_column(const Arguments& arguments, const Text& option) {
  std::vector<ColumnRef> columns = parse_columns(arguments.items(option));
  if (columns.size() > 1 || (!columns.empty() && columns.front().first != columns.front().last)) {
    throw UsageError(concat("--", option.name, " takes one column"),
                     {"write \\, for a comma in its name", "name:2-4 for one like a range"});
  }
  return columns;
}

SetSeparator set_separator(const Arguments& arguments, const Text& option) {
  const std::string text = arguments[option].value();
  if (text == "list") return {parse_delimiter(","), true};
  if (const std::optional<Delimiter> separator = separator_named(text)) return {*separator};
  throw UsageError(concat("--", option.name, ' ', quote(text), " is not possible"),
                   {"give one character, blank or list"});
}

std::vector<ColumnRef> label_columns(const Arguments& arguments) {
  std::vector<ColumnRef> columns = column_list(arguments, option::column);
  const bool several = columns.size() > 1 || (columns.size() == 1 && columns[0].last != columns[0].first &&
                                              columns[0].last != ColumnRef::open_end);
  if (several)
    arguments.refuse({option::labels, option::labels_file}, "is for one label column",
                     {"drop it", "give -c one column"});
  return columns;
}

std::string as_value(std::string_view text, bool batch) {
  return batch ? std::string(trim(text)) : to_nfc(trim(text));
}

std::optional<ListedLabels> batch_labels(const Arguments& arguments) {
  return labels_in(arguments, true, {});
}

std::optional<MissingMarks> listed_marks(const Arguments& arguments, bool batch) {
  if (!arguments.has(option::na)) return std::nullopt;
  return MissingMarks(value_list(arguments, option::na, batch),
                      arguments.has(option::decimal_comma) ? DecimalMark::comma : DecimalMark::point);
}

void list_columns(const Arguments& arguments, Console& console) {
  const TableRequest request = table_request(arguments);
  const std::string path =
      request.files.empty() ? "-" : list_files(std::span(request.files).first(1)).front().path;
  InputFile file(path);
  std::vector<std::string> names = read_names(file, request);
  for (const FolderColumn& column : folder_columns(path)) {
    if (find_columns(names, column.name).empty()) names.push_back(column.name);
  }
  for (const std::string& name : names) console.out().write(printable(name, name.size()) + '\n');
}

}  // namespace stratfold
