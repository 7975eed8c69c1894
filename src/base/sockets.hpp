#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The calls to the operating system that `serve` needs beyond those of its HTTP library.

namespace playproof::platform {

/// An accepted connection, which it closes.
class Connection {
public:
    explicit Connection(int socket);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    int socket() const { return socket_; }
    /// The other end's address, or empty if it has gone already.
    std::string peer() const;
    bool peer_has_gone() const;

    // Each gives the number of bytes, 0 if the connection has ended, or nothing if the time passed.
    std::optional<std::size_t> receive(std::span<char> room, std::chrono::milliseconds wait) const;
    std::optional<std::size_t> send(std::string_view bytes, std::chrono::milliseconds wait) const;
    /// Tells the other end that the answer is complete.
    void end_sending() const;

private:
    int socket_;
};

/// Lets as many connections wait at a listening socket as the system allows.
void lengthen_backlog(int socket);

struct NetworkAddress {
    std::string device; ///< such as "wlan0"
    std::string address;
};

/// This computer's IPv4 addresses on networks that are up, without loopback and VPN tunnels.
std::vector<NetworkAddress> network_addresses();
/// Whether it is an IPv4 or IPv6 address in digits.
bool is_ip_address(const std::string& text);

} // namespace playproof::platform
