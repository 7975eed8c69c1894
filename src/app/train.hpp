#pragma once

#include "app/project.hpp"

namespace playproof::app {

struct TrainSettings {
    std::optional<double> time; ///< in seconds
    bool afresh = false;        ///< even if there is an earlier model to go on from
};

/// Trains the model of `learned` and `expert`, keeps it, and tries it against random players.
Outcome train(const Project& project, const TrainSettings& settings, Diagnostics& diagnostics);

} // namespace playproof::app
