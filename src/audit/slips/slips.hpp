#pragma once

// Likely slips of the keyboard. Each search would rather miss one than accuse a cell that is right,
// and leaves alone what the deck's `must` allows or has already failed.

#include "audit/cell_findings.hpp"
#include "audit/survey.hpp"

namespace playproof::audit {

struct SlipSearch {
    const Survey& survey;
    const Musts& musts;
    Doubts& doubts;
    CellFindings& findings;
};

/// Whole values, such as a type, that are a letter or a capital away from a common one.
void find_odd_values(const SlipSearch& search);
/// The same for single words.
void find_odd_words(const SlipSearch& search);
/// Text among numbers, and numbers far from the rest.
void find_odd_numbers(const SlipSearch& search);
/// Needs the odd values first, so that a misspelt type is among its peers.
void find_missing_values(const SlipSearch& search);
void find_shared_names(const SlipSearch& search);

} // namespace playproof::audit
