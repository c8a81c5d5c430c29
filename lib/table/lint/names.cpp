#include "table/lint/names.hpp"

#include <algorithm>
#include <string>

#include "base/tally/digest_index.hpp"
#include "base/tally/hash.hpp"
#include "base/text/ascii.hpp"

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
class NameFinding {
 public:
  template <class Describe>
  void note(Describe describe) {
    if (count_++ < 3) examples_.push_back(describe());
  }
  void report(Observer& observer, std::string_view what, Cures cures) const {
    if (count_ > 0) observer.warn(concat(what, ": ", some_of(examples_, 3, count_)), std::move(cures));
  }

 private:
  std::vector<std::string> examples_;
  std::size_t count_ = 0;
};

struct Findings {
  NameFinding spellings;
  NameFinding lookalikes;
  NameFinding marks;
  NameFinding measurements;
  bool lists = false;  // --loose would merge names such as 0,1 and 0,10
};

// The rule under a header in Markdown or psql, or psql's footer.
bool is_table_decoration(std::string_view name) {
  return (name.size() >= 3 && name.find_first_not_of("-:+") == name.npos && name.find("---") != name.npos) ||
         (name.starts_with('(') && name.ends_with(" rows)"));
}

std::string describe_pair(const Names& names, std::size_t a, std::size_t b) {
  return concat(names.noun, "s ", quote_key(names.names[a]), " and ", quote_key(names.names[b]));
}

void note_lookalikes(const Names& names, std::size_t first, std::size_t later, Findings& findings) {
  const std::string_view a = names.names[first];
  const std::string_view b = names.names[later];
  if (missing_mark(b)) return;
  const bool spelling = names.spelling.loose_form(a) == names.spelling.loose_form(b);
  if (spelling && names.spelling.may_be_lists(a, b)) {
    findings.lists = true;
  } else {
    (spelling ? findings.spellings : findings.lookalikes).note([&] {
      return describe_pair(names, first, later);
    });
  }
}

// Of two names with one form, at least one is not that form itself, so only such names' forms are indexed.
void find_lookalikes(const Names& names, Findings& findings) {
  constexpr std::uint32_t none = ~std::uint32_t{0};
  std::vector<std::uint32_t> changed;
  std::vector<Digest> digests;
  for (std::uint32_t i = 0; i < names.names.size(); ++i) {
    if (is_own_visual_form(names.names[i])) continue;
    const std::string form = names.spelling.visual_form(names.names[i]);
    if (form == names.names[i]) continue;
    changed.push_back(i);
    digests.push_back(digest_of(form));
  }
  if (changed.empty()) return;

  DigestIndex forms;
  std::vector<std::uint32_t> form_of(names.names.size(), none);
  for (std::size_t n = 0; n < changed.size(); ++n) {
    forms.prefetch(digests[std::min(n + 16, changed.size() - 1)]);
    form_of[changed[n]] = forms.add(digests[n]);
  }
  std::vector<std::uint32_t> first_name(forms.size(), none);
  for (std::uint32_t i = 0; i < names.names.size(); ++i) {
    const std::uint32_t form =
        form_of[i] != none ? form_of[i] : forms.find(digest_of(names.names[i])).value_or(none);
    if (form == none) continue;
    if (first_name[form] == none) {
      first_name[form] = i;
    } else {
      note_lookalikes(names, first_name[form], i, findings);
    }
  }
}

void find_strays(const Names& names, Findings& findings) {
  for (std::size_t i = 0; i < names.names.size(); ++i) {
    const std::string_view name = names.names[i];
    if (name.starts_with("```"))
      findings.lookalikes.note([&] { return "the Markdown fence " + quote_key(name); });
    if (is_table_decoration(name))
      findings.lookalikes.note([&] { return "the table decoration " + quote_key(name); });
    if (name.empty() || (is_alphanumeric(name.front()) && is_alphanumeric(name.back()))) continue;
    for (const std::string_view bare : {without_stray_punctuation(name), word_before_punctuation(name)}) {
      const auto common = bare.size() == name.size() || bare.empty() ? std::nullopt : names.names.find(bare);
      if (common && names.rows[i] * rarity <= names.rows[*common] &&
          names.spelling.visual_form(name) != names.spelling.visual_form(bare)) {
        findings.lookalikes.note([&] { return describe_pair(names, *common, i); });
        break;
      }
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
    findings.measurements.note([&] {
      return concat(count, " values, such as ", quote_key(names.names[0]), ", in ", rows, " rows");
    });
}

void examine(const Names& names, const LabelChecks& checks, Findings& findings) {
  find_lookalikes(names, findings);
  find_strays(names, findings);
  if (names.noun != "label") return;
  if (checks.missing_marks) find_marks(names, findings);
  if (checks.continuous) find_measurements(names, findings);
}

// Takes the same field of all keys, in time that does not grow with its number while the numbers ascend.
class FieldCursor {
 public:
  explicit FieldCursor(const StringList& keys) : keys_(keys) {}

  void append_values(std::size_t field, StringList& values) {
    if (starts_.empty() || field < field_) {
      starts_.assign(keys_.size(), 0);
      field_ = 0;
    }
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      const std::string_view rest = key_suffix(keys_[i].substr(starts_[i]), field - field_);
      starts_[i] = keys_[i].size() - rest.size();
      values.push_back(key_prefix(rest, 1));
    }
    field_ = field;
  }

 private:
  const StringList& keys_;
  std::vector<std::size_t> starts_;
  std::size_t field_ = 0;
};

}  // namespace

void warn_of_merged_lists(const Respeller& respeller, Observer& observer) {
  const auto& names = respeller.merged_lists();
  if (!names) return;
  observer.warn(
      concat("--loose takes ", quote(names->first), " and ", quote(names->second), " for one number"),
      {"drop it if they are lists", pass("--decimal-comma", " if they are numbers")});
}

void warn_of_odd_names(const StringList& keys, std::span<const Integer> rows,
                       const std::vector<NameSpace>& spaces, const LabelChecks& checks, Observer& observer) {
  if (keys.size() == 0) return;
  Findings findings;
  const bool one_field = keys[0].find(field_separator) == std::string_view::npos;
  FieldCursor cursor(keys);
  for (const NameSpace& space : spaces) {
    if (one_field) {
      examine({keys, rows, space.noun, checks.spelling}, checks, findings);
      continue;
    }
    StringList values;
    std::vector<Integer> counts;
    for (const std::size_t field : space.fields) {
      cursor.append_values(field, values);
      counts.insert(counts.end(), rows.begin(), rows.end());
    }
    const Tally<Integer> names(values, std::move(counts));
    examine({names.keys(), names.cells(), space.noun, checks.spelling}, checks, findings);
  }
  findings.spellings.report(
      observer, "counted apart, though only letter case or a number's spelling differs",
      {findings.lists ? Cure("spell them alike if they are one") : pass("--loose", " to merge them")});
  findings.lookalikes.report(observer, "counted on their own, but probably slips",
                             {"check for stray punctuation, invisible characters or full-width letters"});
  findings.marks.report(observer, "counted as a label, but often a mark for missing",
                        {"list it in --na with any other marks in use if it is one", "in --labels if not"});
  findings.measurements.report(observer, "the labels are numbers and mostly distinct",
                               {"for a continuous target use strat-split --bins"});
}

}  // namespace stratfold
