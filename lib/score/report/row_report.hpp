// The report of --per-row. It is written in a second pass, so that bad input has stopped the run by then.
#pragma once

#include "base/report/report.hpp"
#include "score/input/scores.hpp"
#include "score/report/groups.hpp"

namespace stratfold {

// What a line holds: all the figures of one model, or one figure beside the first model's.
enum class RowLines : std::uint8_t { scores, comparisons };

// For scores that gather_scores has read from this pairing, and arrange_scores has put in these groups.
void report_rows(Pairing& pairing, const ScoreUses& uses, const Scores& scores, const Groups& groups,
                 const ScoreRequest& request, RowLines lines, const ReportStyle& style, Output& output,
                 Observer& observer);

}  // namespace stratfold
