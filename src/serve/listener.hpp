#pragma once

#include "serve/call.hpp"

#include <memory>

namespace playproof::serve {

/// A header of the request, if it has one of that name.
using HeaderLookup = std::function<std::optional<std::string>(const std::string& name)>;

/// One address and port that answers HTTP. Each connection has a thread of its own and carries one
/// request, which is limited in size and in time, so that no caller can hold up another.
class Listener {
public:
    struct Handlers {
        /// Asked before the body is read. May be empty.
        std::function<std::optional<Reply>(const HeaderLookup&)> refusal;
        std::function<Reply(const Call&)> answer; ///< never throws
    };

    Listener();
    /// Stops, and waits for the calls that are being answered.
    ~Listener();

    /// Takes the port, or any free one for 0. Gives nothing if it cannot, and `errno` says why.
    std::optional<int> bind(const std::string& address, int port);
    /// Answers from now on, on other threads.
    void start(Handlers handlers);

private:
    class Server;

    std::unique_ptr<Server> server_;
};

bool is_loopback(std::string_view address);

} // namespace playproof::serve
