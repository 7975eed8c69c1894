#pragma once

#include "lab/forecast.hpp"

#include <map>
#include <set>

namespace playproof::lab {

/// Choosing a card at such a question gives it up, so a bar on that would praise the worst cards.
bool gives_up(std::string_view prompt);

/// One way in which a design is first offered to a player.
struct OfferWay {
    std::string prompt; ///< the wording that sorts first
    bool is_own = false;
    std::int64_t players = 0, with_a_pass = 0;
    std::int64_t chosen = 0, kept = 0; ///< `kept` went to another zone of the chooser's

    void merge(const OfferWay& other) {
        if (players + chosen == 0 || other.prompt < prompt) prompt = other.prompt;
        is_own = other.is_own;
        players += other.players;
        with_a_pass += other.with_a_pass;
        chosen += other.chosen;
        kept += other.kept;
    }
};

struct WinCount {
    std::int64_t players = 0, wins = 0;
};

using DesignPair = std::pair<std::size_t, std::size_t>;

/// How the designs were offered and used in a batch of games.
struct Uses : PlayedBatch {
    std::map<std::tuple<std::size_t, table::Hash, std::string>, OfferWay>
        ways; ///< by design, question and zone
    std::set<std::size_t> given;
    /// By design, and by the question that its player is asked next after using it; 0 for none.
    std::map<std::pair<std::size_t, table::Hash>, std::int64_t> sequels;
    std::set<DesignPair> met_together;
    std::map<DesignPair, WinCount> takers; ///< a design with itself is that design alone
    WinCount all;
    std::int64_t games = 0, decisions = 0;
};

/// Designs are numbered by their position among `designs`.
std::unique_ptr<Observer> watch_uses(rules::Match& match, const std::vector<Design>& designs,
                                     Uses& total);

} // namespace playproof::lab
