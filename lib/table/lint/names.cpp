#include "table/lint/names.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>

#include "base/tally/digest_index.hpp"
#include "base/tally/hash.hpp"
#include "base/text/ascii.hpp"
#include "base/text/spelling.hpp"

namespace stratfold {
namespace {

constexpr int rarity = 3;  // a name is rare beside one with this many times its rows

// In the order of NameKind.
constexpr std::array<std::string_view, 4> name_nouns{"label", "group", "fold", "part"};

// The fence of code in Markdown, the rule under a header there or in psql, or psql's count of rows.
bool is_table_decoration(std::string_view name) {
  return name.starts_with("```") ||
         (name.size() >= 3 && name.find_first_not_of("-:+") == name.npos && name.find("---") != name.npos) ||
         (name.starts_with('(') && name.ends_with(" rows)"));
}

// A quick test that most names pass. One that fails it may still be its own form under --words.
bool is_plain_word(std::string_view name) {
  const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '_' || c == '/'; };
  return !name.empty() && is_letter(name.front()) && std::ranges::all_of(name, is_plain);
}

// Looks through the names of one name space.
class NameReview {
 public:
  NameReview(const StringList& names, std::span<const Integer> rows, NameKind kind, const LabelChecks& checks,
             const AnswerNames& answers)
      : names_(names),
        rows_(rows),
        noun_(name_nouns[static_cast<std::size_t>(kind)]),
        checks_(checks),
        answers_(answers) {}

  void find_lookalikes();
  void find_strays();
  void find_marks();

  void report(Observer& observer) const {
    Integer odd_answers;
    for (const std::size_t name : odd_answers_) odd_answers += rows_[name];
    const auto raise = [&](const std::map<Doubt, Diagnostic>& findings, std::string_view prefix) {
      for (auto [doubt, diagnostic] : findings) {
        diagnostic.problem.insert(0, prefix);
        if (doubt == Doubt::spelling && (has_lists_ || diagnostic.cures.empty()))
          diagnostic.cures = {"spell them alike if they are"};
        observer.doubt(doubt, diagnostic);
      }
    };
    raise(certain_, "");
    if (odd_answers * 10 > answers_.rows) raise(answered_only_, answers_.prefix);
  }

 private:
  bool is_only_answered(std::size_t name) const {
    return !answers_.is_only_answered.empty() && answers_.is_only_answered[name];
  }

  // Keeps the first finding of each doubt.
  template <class Describe>
  void note(Doubt doubt, std::size_t odd, Describe describe) {
    if (is_only_answered(odd)) odd_answers_.insert(odd);
    std::map<Doubt, Diagnostic>& findings = is_only_answered(odd) ? answered_only_ : certain_;
    if (!findings.contains(doubt)) findings.emplace(doubt, describe());
  }

  void note_pair(std::size_t usual, std::size_t odd);
  std::string with_rows(std::size_t name) const {
    return concat(quote_key(names_[name]), " (", count_of(rows_[name], "row"), ')');
  }

  const StringList& names_;
  std::span<const Integer> rows_;
  std::string_view noun_;
  const LabelChecks& checks_;
  const AnswerNames& answers_;
  std::map<Doubt, Diagnostic> certain_;
  std::map<Doubt, Diagnostic> answered_only_;
  std::set<std::size_t> odd_answers_;
  bool has_lists_ = false;  // such as 0,1 and 0,10, which --loose would merge too
};

void NameReview::note_pair(std::size_t usual, std::size_t odd) {
  const std::string_view a = names_[usual];
  const std::string_view b = names_[odd];
  if (checks_.spelling.may_be_lists(a, b)) {
    has_lists_ = true;
    return;
  }
  if (missing_mark(b)) return;
  if (is_only_answered(usual)) std::swap(usual, odd);
  if (is_only_answered(usual)) return;
  note(Doubt::spelling, odd, [&] {
    Diagnostic doubt{concat("the ", noun_, "s ", with_rows(usual), " and ", with_rows(odd),
                            " look like two spellings of one")};
    if (checks_.may_merge && checks_.spelling.with(Merging::words).same(a, b))
      doubt.cures = {merging_cure(checks_.spelling, a, b)};
    return doubt;
  });
}

// Of two names with one form, at least one is not that form itself, so only such names' forms are indexed.
void NameReview::find_lookalikes() {
  constexpr std::uint32_t none = ~std::uint32_t{0};
  const Spelling words = checks_.spelling.with(Merging::words);
  std::vector<std::uint32_t> changed;
  std::vector<Digest> digests;
  std::string scratch;
  for (std::uint32_t i = 0; i < names_.size(); ++i) {
    if (is_plain_word(names_[i])) continue;
    const std::string_view form = words.form(names_[i], scratch);
    if (form == names_[i]) continue;
    changed.push_back(i);
    digests.push_back(digest_of(form));
  }
  if (changed.empty()) return;

  DigestIndex forms;
  std::vector<std::uint32_t> form_of(names_.size(), none);
  for (std::size_t n = 0; n < changed.size(); ++n) {
    forms.prefetch(digests[std::min(n + 16, changed.size() - 1)]);
    form_of[changed[n]] = forms.add(digests[n]);
  }
  // Each name is paired with the first of its form, and the actuals' names come first.
  std::vector<std::uint32_t> first_name(forms.size(), none);
  for (const bool only_answered : {false, true}) {
    for (std::uint32_t i = 0; i < names_.size(); ++i) {
      if (is_only_answered(i) != only_answered) continue;
      const std::uint32_t form =
          form_of[i] != none ? form_of[i] : forms.find(digest_of(names_[i])).value_or(none);
      if (form == none) continue;
      if (first_name[form] == none) first_name[form] = i;
      if (first_name[form] != i) note_pair(first_name[form], i);
    }
  }
}

void NameReview::find_strays() {
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const std::string_view name = names_[i];
    if (name.empty() || (is_alphanumeric(name.front()) && is_alphanumeric(name.back()))) continue;
    if (is_table_decoration(name)) {
      note(Doubt::totals, i, [&] {
        return Diagnostic{
            concat("the ", noun_, ' ', quote_key(name), " looks like a line of Markdown or psql"),
            {"remove it if it is no row"}};
      });
      continue;
    }
    for (const std::string_view bare : {without_stray_punctuation(name), word_before_punctuation(name)}) {
      const auto common = bare.size() == name.size() || bare.empty() ? std::nullopt : names_.find(bare);
      if (common && rows_[i] * rarity <= rows_[*common]) note_pair(*common, i);
    }
  }
}

void NameReview::find_marks() {
  const auto doubt_mark = [&](std::string_view mark, std::string_view cure) {
    const std::optional<std::size_t> name = names_.find(mark);
    if (!name) return;
    note(Doubt::mark, *name, [&] {
      return Diagnostic{concat("the label ", with_rows(*name), " often marks a missing value"),
                        {std::string(cure), "in --labels if it does not"}};
    });
  };
  doubt_mark("", "add it to --na, with a comma at the end of the list, if it does");
  if (!checks_.usual_marks) return;
  constexpr std::string_view cure = "list it in --na with any other marks in use if it does";
  doubt_mark("?", cure);
  if (!names_.find("+")) doubt_mark("-", cure);
}

// Takes the same field of all keys, in time that does not grow with its number while the numbers ascend.
class FieldCursor {
 public:
  explicit FieldCursor(const StringList& keys) : keys_(keys) {}

  // The distinct values of the field, each with the sum of its keys' rows.
  Tally<Integer> count(std::size_t field, std::span<const Integer> rows) {
    if (starts_.empty() || field < field_) {
      starts_.assign(keys_.size(), 0);
      field_ = 0;
    }
    StringList values;
    std::vector<Integer> counts;
    std::unordered_map<std::string_view, std::size_t> places;  // not for the first field, which is in order
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      const std::string_view rest = key_suffix(keys_[i].substr(starts_[i]), field - field_);
      starts_[i] = keys_[i].size() - rest.size();
      const std::string_view value = key_prefix(rest, 1);
      const std::size_t place = !counts.empty() && values.back() == value ? counts.size() - 1
                                : field == 0                              ? counts.size()
                                             : places.try_emplace(value, counts.size()).first->second;
      if (place == counts.size()) {
        values.push_back(value);
        counts.emplace_back();
      }
      counts[place] += rows[i];
    }
    field_ = field;
    return {values, std::move(counts)};
  }

 private:
  const StringList& keys_;
  std::vector<std::size_t> starts_;
  std::size_t field_ = 0;
};

}  // namespace

Cure merging_cure(const Spelling& spelling, std::string_view a, std::string_view b) {
  return pass(spelling.with(Merging::loose).same(a, b) ? "--loose" : "--words", " to merge them");
}

void doubt_odd_names(const StringList& names, std::span<const Integer> rows, NameKind kind,
                     const LabelChecks& checks, Observer& observer, const AnswerNames& answers) {
  if (kind == NameKind::label && checks.are_listed) return;
  NameReview review(names, rows, kind, checks, answers);
  review.find_lookalikes();
  review.find_strays();
  if (kind == NameKind::label && !checks.are_files) review.find_marks();
  review.report(observer);
}

void doubt_keys(const StringList& keys, std::span<const Integer> rows, const std::vector<NameSpace>& spaces,
                const LabelChecks& checks, Observer& observer) {
  if (keys.size() == 0 || spaces.empty()) return;
  if (keys[0].find(field_separator) == std::string_view::npos)
    return doubt_odd_names(keys, rows, spaces.front().kind, checks, observer);
  FieldCursor cursor(keys);
  for (const NameSpace& space : spaces) {
    const Tally<Integer> names = cursor.count(space.field, rows);
    doubt_odd_names(names.keys(), names.cells(), space.kind, checks, observer);
  }
}

Respeller find_spellings(const StringList& keys, std::vector<NameSpace> spaces, const LabelChecks& checks,
                         Observer& observer) {
  if (checks.are_listed && !checks.spelling.is_loose())
    std::erase_if(spaces, [](const NameSpace& space) { return space.kind == NameKind::label; });
  Respeller respeller(keys, spaces, checks.spelling);
  if (const auto& lists = respeller.merged_lists()) {
    const std::string_view flag = checks.spelling.merging == Merging::words ? "--words" : "--loose";
    observer.doubt(
        Doubt::spelling,
        {concat(flag, " takes ", quote(lists->first), " and ", quote(lists->second), " for one number"),
         {"drop it if they are lists", pass("--decimal-comma", " if they are numbers")}});
  }
  return respeller;
}

}  // namespace stratfold
