#include "commands/splits/part_list.hpp"

#include <algorithm>
#include <set>

#include "emit/part_files.hpp"

namespace stratfold {
namespace {

void check_name(const std::string& name) {
  const auto allowed = [](char c) { return is_alphanumeric(c) || c == '_' || c == '-'; };
  if (name.empty() || !std::all_of(name.begin(), name.end(), allowed)) {
    throw UsageError(concat(quote(name), " cannot name a part; use ASCII letters, digits, _ and -"));
  }
  if (name == unlabelled_name || MissingMarks().in_text_column(name)) {
    throw UsageError(concat(quote(name), " stands for rows that are in no part; choose another name"));
  }
}

Size parse_size(std::string_view text) {
  for (const std::string_view unit : {"rows", "row"}) {
    if (text.ends_with(unit))
      return {{whole_number("--part", trim(text.substr(0, text.size() - unit.size())))}, false};
  }
  if (text.find_first_of("%/") != text.npos) return {share_of("--part", text)};
  const std::string number = parse_share(text) ? printable(text, 20) : "10";
  throw UsageError(concat("the size ", quote(text), " has no unit; write ", number, "%, ",
                          is_digits(number) ? number : "500", "rows or 1/10"));
}

void read_part_list(const Arguments& arguments, SplitRequest& request) {
  for (const std::string& item : arguments.list("part")) {
    const std::size_t equals = item.find('=');
    if (equals == item.npos)
      throw UsageError(concat("--part ", quote(item), " is not NAME=SIZE; write, say, test=10%"));
    request.parts.emplace_back(trim(std::string_view(item).substr(0, equals)));
    request.sizes.push_back(parse_size(trim(std::string_view(item).substr(equals + 1))));
  }
}

// Whether the shares leave no rest.
bool shares_are_whole(const std::vector<Size>& sizes) {
  std::vector<Fraction> shares;
  bool has_rows = false;
  for (const Size& size : sizes) {
    if (size.is_share) shares.push_back(size.amount);
    has_rows |= !size.is_share && size.amount.numerator > 0;
  }
  const Fraction total = sum(std::move(shares));
  if (total > Fraction{1} || (total == Fraction{1} && has_rows))
    throw UsageError("the parts total more than 100%; make them smaller");
  return total == Fraction{1};
}

}  // namespace

void read_parts(const Arguments& arguments, SplitRequest& request) {
  arguments.at_most_one({"percent", "size", "part"});
  if (const auto percent = arguments.text("percent")) request.sizes = {{share_of("-p", *percent)}};
  if (const auto size = arguments.text("size")) request.sizes = {{{whole_number("-m", *size)}, false}};
  request.parts.resize(request.sizes.size(), "valid");
  read_part_list(arguments, request);
  if (request.parts.empty())
    throw UsageError("no size is given; pass -p PERCENT, -m ROWS or --part NAME=SIZE");
  if (const std::set<std::string> distinct(request.parts.begin(), request.parts.end());
      distinct.size() < request.parts.size()) {
    throw UsageError("two parts have one name; name each once");
  }

  std::string rest = arguments.text("rest").value_or("train");
  auto named = std::find(request.parts.begin(), request.parts.end(), rest);
  if (arguments.has("part") && shares_are_whole(request.sizes)) {
    if (named == request.parts.end()) {
      arguments.refuse({"rest"}, "names no part, and the shares total 100%; drop it, or name one of them");
      named = request.parts.begin();
    }
    rest = *named;
    request.sizes.erase(request.sizes.begin() + (named - request.parts.begin()));
    request.parts.erase(named);
  } else if (named != request.parts.end()) {
    throw UsageError(concat(quote(rest),
                            " names both a part and the remaining rows; make the shares total 100%, or name "
                            "those rows with --rest"));
  }
  request.parts.push_back(rest);
  if (request.parts.size() > max_parts) throw UsageError("there are over 10,000 parts; ask for fewer");
  for (const std::string& name : request.parts) check_name(name);
}

}  // namespace stratfold
