#include "score/input/column_doubts.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text/ascii.hpp"

namespace stratfold {
namespace {

using NameWords = std::vector<std::string>;

// Its runs of letters and digits, in lower case.
NameWords words_of_name(std::string_view name) {
  NameWords words(1);
  for (const char c : name) {
    if (is_alphanumeric(c) || !is_ascii({&c, 1})) {
      words.back() += to_lower(c);
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

// Finds the label that a column is named after: the longest that stands among its words.
class LabelFinder {
 public:
  struct Found {
    std::size_t label;
    NameWords before;
    NameWords after;
  };

  explicit LabelFinder(const std::vector<std::string>& labels) {
    for (std::size_t i = 0; i < labels.size(); ++i) {
      const auto [entry, is_new] = labels_.emplace(words_of_name(labels[i]), i);
      if (!is_new) entry->second.reset();
    }
  }

  std::optional<Found> find(std::string_view column) const {
    constexpr std::ptrdiff_t most_words = 12;
    const NameWords words = words_of_name(column);
    for (std::ptrdiff_t length = std::min(std::ssize(words), most_words); length > 0; --length) {
      for (std::ptrdiff_t start = std::ssize(words) - length; start >= 0; --start) {
        const auto begin = words.begin() + start;
        const auto entry = labels_.find(NameWords(begin, begin + length));
        if (entry == labels_.end()) continue;
        if (!entry->second) return std::nullopt;
        return Found{*entry->second, {words.begin(), begin}, {begin + length, words.end()}};
      }
    }
    return std::nullopt;
  }

 private:
  // Nothing for words that several labels have, as 1 and -1 do.
  std::map<NameWords, std::optional<std::size_t>> labels_;
};

bool is_word_for_score(std::string_view word) {
  constexpr std::array<std::string_view, 16> words{
      "p",       "pr",        "prob",       "proba", "probs", "probability", "probabilities", "pred",
      "predict", "predicted", "prediction", "score", "class", "logit",       "confidence",    "y"};
  return std::ranges::count(words, word) > 0;
}

}  // namespace

// One name such as p_1 proves nothing beside the labels 0, 1 and 2; but it does if all the names hold labels.
std::optional<Diagnostic> doubt_order_of_classes(std::span<const BoundField> columns,
                                                 const ListedLabels& classes) {
  if (!columns.front().layout->has_names()) return std::nullopt;
  const auto doubt = [&](std::size_t i) {
    return Diagnostic{
        concat(columns[i].describe(), " is taken for the probability of ", quote(classes.labels()[i])),
        {"list the labels and their columns in one order"}};
  };
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (const std::string* named = classes.find(columns[i].name()); named && *named != classes.labels()[i])
      return doubt(i);
  }
  const LabelFinder finder(classes.labels());
  std::set<std::size_t> named;
  std::optional<Diagnostic> first;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::optional<LabelFinder::Found> found = finder.find(columns[i].name());
    if (!found || !named.insert(found->label).second) return std::nullopt;
    if (found->label != i && !first) first = doubt(i);
  }
  return first;
}

// The name must say no more than the class and that it is a score, unlike model_0 or no_dropout. One letter
// at its start, as in p or y_pred, is taken for no class.
std::optional<Diagnostic> doubt_positive_class(std::string_view column, std::string_view positive,
                                               const std::vector<std::string>& labels) {
  const std::optional<LabelFinder::Found> found = LabelFinder(labels).find(column);
  if (!found || !std::ranges::all_of(found->before, is_word_for_score) ||
      !std::ranges::all_of(found->after, is_word_for_score))
    return std::nullopt;
  const std::string& label = labels[found->label];
  if (label == positive || (found->before.empty() && label.size() == 1 && is_letter(label.front())))
    return std::nullopt;
  return {{concat("column ", quote(column), " is named after the class ", quote(label),
                  ", but is taken for the score of ", quote(positive)),
           {concat("give -p the column for ", quote(positive)),
            concat("make ", quote(label), " the positive class")}}};
}

std::optional<Diagnostic> doubt_place_of_predictions(std::span<const BoundField> actual,
                                                     std::span<const BoundField> predicted) {
  const Layout& other = *predicted.front().layout;
  if (!actual.front().layout->has_names() || !other.has_names()) return std::nullopt;
  for (std::size_t i = 0; i < std::min(actual.size(), predicted.size()); ++i) {
    const std::string name = actual[i].name();
    if (name == predicted[i].name()) continue;
    const std::vector<std::size_t> places = find_columns(other.names, name);
    if (places.empty() || std::ranges::count(places, predicted[i].column) > 0) continue;
    return {{concat("the actuals of ", quote(name), " are scored against ", predicted[i].describe(), " of ",
                    place(other.file), ", which has ", quote(name), " as column ", places.front() + 1),
             {"name the predictions with -p"}}};
  }
  return std::nullopt;
}

std::optional<std::string> find_extra_column(const Layout& actual, const Layout& predicted,
                                             const std::vector<ColumnRef>& predicted_keys) {
  if (!actual.has_names() || !predicted.has_names()) return std::nullopt;
  std::set<std::string> known{""};  // pandas and R leave the column of row numbers unnamed
  for (const std::string& name : actual.names) known.insert(lower_ascii(trim(name)));
  for (const ColumnRef& key : predicted_keys) {
    const bool has_place = !key.name && key.first > 0 && key.first <= predicted.names.size();
    known.insert(lower_ascii(trim(has_place ? predicted.names[key.first - 1] : key.name.value_or(""))));
  }
  for (const std::string& name : predicted.head_names()) {
    if (!known.contains(lower_ascii(trim(name)))) return name;
  }
  return std::nullopt;
}

std::string short_text(const Amount& value) {
  const Decimal decimal = to_decimal(value.big());
  const auto exponent = decimal.exponent + std::ssize(decimal.digits) - 1;
  if (exponent >= -4 && exponent <= 20) return terminating_text(value.big().fraction()).value();
  const std::string& digits = decimal.digits;
  return concat(decimal.negative ? "-" : "", digits[0], digits.size() > 1 ? "." : "", digits.substr(1), 'e',
                exponent);
}

}  // namespace stratfold
