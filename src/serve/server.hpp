#pragma once

#include "app/request.hpp"

namespace playproof::serve {

struct ServerOptions {
    /// 0 is any free one. Without it, the first free one from the usual port.
    std::optional<int> port;
    bool open_browser = true;
};

/// Serves the game on loopback until Ctrl-C. Prints its address as soon as it listens.
app::Outcome serve(const app::Request& request, const ServerOptions& settings,
                   Diagnostics& diagnostics);

} // namespace playproof::serve
