// The sums in a state depend on which rows were of the positive class, and on which labels of two sets were
// one. A merge cannot make them again, so it must see that all the states took the same spellings for one.
#pragma once

#include "score/input/scores.hpp"

namespace stratfold {

// Before a state is written: gives the positive label the spelling of --positive.
void spell_positive_as_given(Scores& scores, const ScoreRequest& request);

// For merged states. If they hold a spelling that their sums may have kept apart, that is a doubt, and the
// request keeps it apart too.
void doubt_spellings_of_states(const Scores& scores, ScoreRequest& request, Observer& observer);

}  // namespace stratfold
