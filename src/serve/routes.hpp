#pragma once

#include "base/code.hpp"
#include "base/value.hpp"

#include <map>

namespace playproof::serve {

class LiveGame;

/// An HTTP request that the guard has let through.
struct Call {
    std::string method;
    std::string path;
    std::map<std::string, std::string> query;
    std::string body;
};

struct Reply {
    int status = 200;
    std::string type;
    std::string body;
    bool never_changes = false;
    /// A report that carries its own style and pictures, and that the page shows in a frame.
    bool is_report = false;
};

/// Never throws: whatever goes wrong is an error reply.
Reply answer(LiveGame& game, const Call& call);
Reply error_reply(int status, Code code, std::string_view message, std::string_view hint);

} // namespace playproof::serve
