#pragma once

#include "base/diagnostic_output.hpp"
#include "bots/lineup.hpp"
#include "support/sketch.hpp"

namespace playproof::test {

/// How one seat fared in a seeded series.
struct Series {
    double win = 0; ///< its mean share
    double score = 0;
    int losses = 0;
    bots::BotEffort effort;
};

inline std::vector<bots::BotSpec> bots_or_fail(std::string_view text, const Game& game) {
    Diagnostics diagnostics;
    std::vector<bots::BotSpec> specs = bots::parse_bots(text, game, diagnostics);
    REQUIRE_MESSAGE(!diagnostics.refused(), to_text(diagnostics));
    return specs;
}

/// `seat` counts from 1.
inline Series series(const Game& game, std::string_view bots, int games, int seat = 1,
                     const std::shared_ptr<const bots::Model>& model = {}) {
    rules::Match match(game, game.players.min);
    std::vector<bots::BotSpec> specs = bots_or_fail(bots, game);
    for (bots::BotSpec& spec : specs) spec.model = model;
    bots::Lineup lineup(specs, match);
    Series total;
    for (int number = 0; number < games; ++number) {
        lineup.play(Random::derive(1, number));
        REQUIRE_MESSAGE(match.status() == table::Status::finished, first_fault(match));
        const table::Result& result = match.result();
        const double win = result.win(table::id<table::Seat>(seat - 1));
        total.win += win / games;
        total.losses += win == 0 ? 1 : 0;
        if (!result.scores.empty()) total.score += result.scores[seat - 1] / games;
    }
    total.effort = lineup.effort();
    return total;
}

inline Game example(std::string_view name) {
    return load_or_fail(repository() / "examples" / name);
}

} // namespace playproof::test
