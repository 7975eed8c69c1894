#pragma once

#include "bots/series.hpp"
#include "training/training.hpp"

namespace playproof::test {

inline bots::ModelPtr trained(const Game& game, std::int64_t games, std::uint64_t seed = 1,
                              int jobs = 1) {
    return std::make_shared<const bots::Model>(
        training::train({.courses = training::courses_of(game, 1),
                         .budget = {.games = games},
                         .seed = seed,
                         .jobs = jobs}));
}

} // namespace playproof::test
