#pragma once

#include "app/request.hpp"
#include "base/diagnostic.hpp"

namespace playproof::app {

struct MergeRequest {
    std::vector<fs::path> shards;
    // Each of these two replaces the path that the shards were given.
    std::optional<fs::path> game;
    std::optional<fs::path> output;
    int jobs = 1;
    bool strict = false;
    bool confine = false;
    bool colour = false;
    bool json = false;
};

/// Joins the shards of one run into what that run would have given in one process.
Outcome merge(const MergeRequest& request, Diagnostics& diagnostics);

} // namespace playproof::app
