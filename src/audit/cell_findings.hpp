#pragma once

#include "game/deck.hpp"

#include <map>

namespace playproof::audit {

inline constexpr int most_findings_of_a_code = 500; ///< in one deck

/// Null where the card lacks the field, or has it blank.
const Field* filled_field(const Card& card, std::string_view name);
bool is_blank(const Value& value);

/// Findings about the cards of one deck, each at its cell. Of one code it keeps only so many.
class CellFindings {
public:
    CellFindings(const Deck& deck, Severity severity, Diagnostics& diagnostics)
        : deck_(deck), severity_(severity), diagnostics_(diagnostics) {}

    /// At the field's cell, filled or not, or at the card if `field` is empty. The reference lasts
    /// until the next finding is added.
    Diagnostic& add(Code code, const Card& card, const std::string& field, std::string message,
                    std::string hint);
    /// Says how many were left out.
    void finish();

private:
    Place place_of(const Card& card, const std::string& field) const;

    const Deck& deck_;
    Severity severity_;
    Diagnostics& diagnostics_;
    std::map<Code, int> counts_;
    Diagnostic left_out_;
};

} // namespace playproof::audit
