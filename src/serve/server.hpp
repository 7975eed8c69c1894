#pragma once

#include "app/request.hpp"

namespace playproof::serve {

struct SharingOptions {
    std::string address; ///< to listen on; empty for the local network's
    /// 0 is any free one. Without it, the one that the links had last time.
    std::optional<int> port;
    std::string url; ///< what links start with, if guests come through a tunnel
};

struct ServerOptions {
    /// 0 is any free one. Without it, the first free one from the usual port.
    std::optional<int> port;
    bool open_browser = true;
    std::optional<SharingOptions> sharing;
};

/// Serves the game on loopback until Ctrl-C, and its guests on a port of their own. Prints its
/// address as soon as it listens.
app::Outcome serve(const app::Request& request, const ServerOptions& settings,
                   Diagnostics& diagnostics);

} // namespace playproof::serve
