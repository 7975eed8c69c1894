#pragma once

#include "lab/balance.hpp"
#include "playtest/playtest.hpp"

namespace playproof::report {

struct BalanceReport {
    const lab::Balance& balance;
    /// Of all the games, whichever bots played them.
    const playtest::Playtest& playtest;
    const Diagnostics& findings;
    /// PNG files, by a design's key. A card may have none.
    std::map<std::string, std::string> pictures;
};

/// The conclusions, and the main figures.
std::string balance_text(const lab::Balance& balance, bool colour);
/// All but "format" and "findings".
Value balance_json(const BalanceReport& report);
/// A row for each figure.
std::string figures_csv(const lab::Balance& balance);
/// A row for each card.
std::string cards_csv(const lab::Balance& balance);
/// One file that needs no other, and no script.
std::string balance_html(const BalanceReport& report);

} // namespace playproof::report
