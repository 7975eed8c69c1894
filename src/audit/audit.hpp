#pragma once

// The audit: what a game's cards say about themselves, with no rules script. It counts them, looks
// for slips, compares them, and checks what they declare.

#include "audit/compare/compare.hpp"
#include "audit/spread.hpp"

#include <deque>

namespace playproof::audit {

struct AuditRequest {
    std::vector<std::string> decks; ///< empty for every deck, and whatever else declares a `must`
    std::vector<std::pair<std::string, std::string>> crosses; ///< in place of the usual pairs
    Directions directions;
};

/// Its parts point into its survey, so it stays where it was made.
struct DeckAudit {
    Survey survey;
    Musts musts;
    std::vector<Spread> spreads;
    std::vector<Cross> crosses;
    Comparison comparison;
    std::vector<CheckedOdds> odds;

    const Deck& deck() const { return *survey.deck; }
};

/// The game must outlive it.
struct Audit {
    const Game* game = nullptr;
    std::deque<DeckAudit> decks;
    /// Suspicions are warnings, and `must-fails` errors. Those that the game accepts are notes.
    Diagnostics findings;
};

/// Throws a Failure if the request names a deck or field that the game lacks.
Audit audit_game(const Game& game, const AuditRequest& request);
/// The components with these ids, or every `[[deck]]`. Throws a Failure for an unknown id.
std::vector<const Deck*> decks_named(const Game& game, const std::vector<std::string>& ids);

} // namespace playproof::audit
