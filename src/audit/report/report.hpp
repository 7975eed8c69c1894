#pragma once

// The audit, and answers about odds, as text, as JSON and as a page.

#include "audit/audit.hpp"

namespace playproof::audit {

inline constexpr int audit_format = 1;

/// Without the findings, which are shown as every command shows them.
std::string audit_text(const Audit& audit, bool colour);
Value audit_json(const Audit& audit);
std::string odds_text(const Odds& odds, bool colour);
Value odds_json(const Odds& odds);

struct PicturedCard {
    const Deck* deck = nullptr;
    const Card* card = nullptr;
};

/// PNG files, by card.
using Pictures = std::map<const Card*, std::string>;

/// At most `most`: first those that the page's findings name, then some of each deck.
std::vector<PicturedCard> cards_to_picture(const Audit& audit, std::size_t most);
/// A page that needs no other file and runs no script.
std::string audit_html(const Audit& audit, const Pictures& pictures);

} // namespace playproof::audit
