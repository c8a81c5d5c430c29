#include "lint/names.hpp"

#include <bit>

#include "tally/hash.hpp"
#include "text/ascii.hpp"

namespace stratfold {
namespace {

constexpr std::size_t least_measurements = 10;
constexpr int rarity = 3;  // a label is rare beside one with this many times its rows

// The distinct values of a name space, in byte order, and their rows.
struct Names {
  const StringList& names;
  std::span<const Integer> rows;
  std::string_view noun;
  Spelling spelling;
};

// One line for a kind of finding, however often it is found.
class Finding {
 public:
  template <class Describe>
  void note(Describe describe) {
    if (count_++ < 3) examples_.push_back(describe());
  }
  void report(Observer& observer, std::string_view what, std::string_view cure) const {
    if (count_ > 0) observer.warn(concat(what, ": ", some_of(examples_, 3, count_), "; ", cure));
  }

 private:
  std::vector<std::string> examples_;
  std::size_t count_ = 0;
};

struct Findings {
  Finding spellings;
  Finding lookalikes;
  Finding marks;
  Finding measurements;
};

// The rule under a header in Markdown or psql, or psql's footer.
bool is_table_decoration(std::string_view name) {
  return (name.size() >= 3 && name.find_first_not_of("-:+") == name.npos && name.find("---") != name.npos) ||
         (name.starts_with('(') && name.ends_with(" rows)"));
}

std::string describe_pair(const Names& names, std::size_t a, std::size_t b) {
  return concat(names.noun, "s ", quote_key(names.names[a]), " and ", quote_key(names.names[b]));
}

void find_lookalikes(const Names& names, Findings& findings) {
  const std::size_t count = names.names.size();
  std::vector<std::uint64_t> hashes(count);
  for (std::size_t i = 0; i < count; ++i) hashes[i] = hash64(names.spelling.visual_form(names.names[i]));
  std::vector<std::uint32_t> slots(std::bit_ceil(count * 2 + 1));  // 1 + the first name of each form
  const std::size_t mask = slots.size() - 1;
  for (std::size_t i = 0; i < count; ++i) {
    __builtin_prefetch(&slots[hashes[std::min(i + 16, count - 1)] & mask]);
    std::size_t slot = hashes[i] & mask;
    while (slots[slot] != 0 && hashes[slots[slot] - 1] != hashes[i]) slot = (slot + 1) & mask;
    if (slots[slot] == 0) {
      slots[slot] = static_cast<std::uint32_t>(i + 1);
      continue;
    }
    const std::size_t first = slots[slot] - 1;
    if (missing_mark(names.names[i])) continue;
    const bool spelling =
        names.spelling.loose_form(names.names[first]) == names.spelling.loose_form(names.names[i]);
    (spelling ? findings.spellings : findings.lookalikes).note([&] {
      return describe_pair(names, first, i);
    });
  }
}

void find_strays(const Names& names, Findings& findings) {
  for (std::size_t i = 0; i < names.names.size(); ++i) {
    const std::string_view name = names.names[i];
    if (name.starts_with("```"))
      findings.lookalikes.note([&] { return "the Markdown fence " + quote_key(name); });
    if (is_table_decoration(name))
      findings.lookalikes.note([&] { return "the table decoration " + quote_key(name); });
    const std::string_view bare = without_stray_punctuation(name);
    if (bare.size() == name.size() || bare.empty()) continue;
    const auto common = names.names.find(bare);
    if (common && names.rows[i] * rarity <= names.rows[*common] &&
        names.spelling.visual_form(name) != names.spelling.visual_form(bare)) {
      findings.lookalikes.note([&] { return describe_pair(names, *common, i); });
    }
  }
}

void find_marks(const Names& names, Findings& findings) {
  for (const std::string_view mark : {"-", "?", "None"}) {
    if (const auto index = names.names.find(mark)) {
      findings.marks.note(
          [&] { return concat(quote(mark), " (", count_of(names.rows[*index], "row"), ")"); });
    }
  }
}

void find_measurements(const Names& names, Findings& findings) {
  const std::size_t count = names.names.size();
  if (count < least_measurements) return;
  Decimal value;
  Integer rows;
  for (std::size_t i = 0; i < count; ++i) {
    if (missing_mark(names.names[i])) continue;
    if (!names.spelling.parse_number(names.names[i], value)) return;
    rows += names.rows[i];
  }
  if (rows < count * 2)
    findings.measurements.note([&] { return concat(count, " values in ", rows, " rows"); });
}

void examine(const Names& names, const LabelChecks& checks, Findings& findings) {
  find_lookalikes(names, findings);
  find_strays(names, findings);
  if (names.noun != "label") return;
  if (checks.missing_marks) find_marks(names, findings);
  if (checks.continuous) find_measurements(names, findings);
}

}  // namespace

std::vector<NameSpace> separate_spaces(std::string_view noun, std::size_t first, std::size_t count) {
  std::vector<NameSpace> spaces;
  for (std::size_t field = first; field < first + count; ++field) spaces.push_back({noun, {field}});
  return spaces;
}

Respeller::Respeller(const StringList& keys, const std::vector<NameSpace>& spaces, Spelling spelling)
    : spelling_(spelling), first_spellings_(spaces.size()) {
  for (std::size_t space = 0; space < spaces.size(); ++space) {
    for (const std::size_t field : spaces[space].fields) {
      space_of_field_.resize(std::max(space_of_field_.size(), field + 1), spaces.size());
      space_of_field_[field] = space;
    }
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::vector<std::string> values = key_values(keys[i]);
    for (std::size_t space = 0; space < spaces.size(); ++space) {
      for (const std::size_t field : spaces[space].fields) {
        std::string& first = first_spellings_[space]
                                 .try_emplace(spelling_.loose_form(values[field]), values[field])
                                 .first->second;
        if (values[field] < first) first = values[field];
      }
    }
  }
}

std::string Respeller::operator()(std::string_view key) const {
  if (space_of_field_.empty()) return std::string(key);
  std::vector<std::string> values = key_values(key);
  for (std::size_t field = 0; field < std::min(values.size(), space_of_field_.size()); ++field) {
    if (space_of_field_[field] == first_spellings_.size()) continue;
    const auto& spellings = first_spellings_[space_of_field_[field]];
    if (const auto first = spellings.find(spelling_.loose_form(values[field])); first != spellings.end()) {
      values[field] = first->second;
    }
  }
  return make_key(values);
}

void warn_of_odd_names(const StringList& keys, std::span<const Integer> rows,
                       const std::vector<NameSpace>& spaces, const LabelChecks& checks, Observer& observer) {
  if (keys.size() == 0) return;
  Findings findings;
  const bool one_field = keys[0].find(field_separator) == std::string_view::npos;
  for (const NameSpace& space : spaces) {
    if (one_field) {
      examine({keys, rows, space.noun, checks.spelling}, checks, findings);
      continue;
    }
    StringList values;
    std::vector<Integer> counts;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      for (const std::size_t field : space.fields) {
        values.push_back(key_prefix(key_suffix(keys[i], field), 1));
        counts.push_back(rows[i]);
      }
    }
    const Tally<Integer> names(values, std::move(counts));
    examine({names.keys(), names.cells(), space.noun, checks.spelling}, checks, findings);
  }
  findings.spellings.report(observer, "counted apart, though only letter case or a number's spelling differs",
                            "pass --loose to merge them");
  findings.lookalikes.report(observer, "counted on their own, but probably slips",
                             "check for stray punctuation, invisible characters or full-width letters");
  findings.marks.report(observer, "counted as a label, but often a mark for missing",
                        "list it in --na if it is one, or in --labels if not");
  findings.measurements.report(observer, "the labels are numbers and mostly distinct",
                               "for a continuous target use strat-split --bins");
}

}  // namespace stratfold
