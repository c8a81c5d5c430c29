#include "score/scorer.hpp"

#include "text/missing.hpp"

namespace stratfold {

Figure Scorer::noted(const Metric& metric, Figure figure, bool counts_as_zero) {
  if (figure.defined()) return figure;
  (counts_as_zero ? counted_as_zero_ : printed_as_na_).insert(&metric);
  return counts_as_zero ? Figure(Fraction{}) : figure;
}

void Scorer::warn(Observer& observer) const {
  const auto warn_of = [&](const std::set<const Metric*>& metrics, std::string_view outcome) {
    std::string message;
    for (const Metric* metric : metrics)
      message += concat(metric->name, " is undefined where ", metric->undefined_when, "; ");
    if (!message.empty()) observer.warn(concat(message, outcome));
  };
  warn_of(printed_as_na_, "printed as NA");
  warn_of(counted_as_zero_, "counted as 0 in the average");
}

bool Scorer::is_positive(const std::string& label) const {
  return request_.spelling.form(label) == request_.spelling.form(*request_.positive);
}

void Scorer::throw_no_positive(const std::string& source, const std::set<std::string>& labels) const {
  const bool is_mark = !request_.labels && MissingMarks().in_text_column(*request_.positive);
  throw Error(source, 0,
              concat("the positive label ", quote(*request_.positive), " never occurs; ",
                     is_mark ? "it means missing unless --labels lists it or --na leaves it out; or " : "",
                     labels.empty() ? "no row has a known actual"
                                    : "pick one of " + quote_some({labels.begin(), labels.end()}, 8)));
}

}  // namespace stratfold
