#include "base/sockets.hpp"

#include "base/owned.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace playproof::platform {
namespace {

bool becomes_ready(int socket, short event, std::chrono::milliseconds wait) {
    pollfd watched{socket, event, 0};
    return poll(&watched, 1, static_cast<int>(wait.count())) > 0;
}

std::optional<std::size_t> bytes_moved(ssize_t result) {
    if (result >= 0) return static_cast<std::size_t>(result);
    return errno == EAGAIN || errno == EINTR ? std::nullopt : std::optional<std::size_t>(0);
}

std::string in_digits(const sockaddr* address, socklen_t size) {
    std::array<char, NI_MAXHOST> text{};
    getnameinfo(address, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
    return text.data();
}

} // namespace

Connection::Connection(int socket) : socket_(socket) {
    fcntl(socket_, F_SETFL, fcntl(socket_, F_GETFL) | O_NONBLOCK);
}

Connection::~Connection() { close(socket_); }

std::string Connection::peer() const {
    sockaddr_storage room{};
    socklen_t size = sizeof room;
    auto* address = reinterpret_cast<sockaddr*>(&room);
    return getpeername(socket_, address, &size) == 0 ? in_digits(address, size) : "";
}

bool Connection::peer_has_gone() const {
    char next = 0;
    return bytes_moved(recv(socket_, &next, 1, MSG_PEEK)) == 0U;
}

std::optional<std::size_t> Connection::receive(std::span<char> room,
                                               std::chrono::milliseconds wait) const {
    if (!becomes_ready(socket_, POLLIN, wait)) return std::nullopt;
    return bytes_moved(recv(socket_, room.data(), room.size(), 0));
}

std::optional<std::size_t> Connection::send(std::string_view bytes,
                                            std::chrono::milliseconds wait) const {
    if (!becomes_ready(socket_, POLLOUT, wait)) return std::nullopt;
    return bytes_moved(::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL));
}

void Connection::end_sending() const { shutdown(socket_, SHUT_WR); }

void lengthen_backlog(int socket) { listen(socket, SOMAXCONN); }

std::vector<NetworkAddress> network_addresses() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) return {};
    const Owned<ifaddrs, freeifaddrs> owner(first);
    std::vector<NetworkAddress> found;
    for (const ifaddrs* each = first; each; each = each->ifa_next) {
        const unsigned kind = each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK | IFF_POINTOPOINT);
        if (kind != IFF_RUNNING || !each->ifa_addr || each->ifa_addr->sa_family != AF_INET)
            continue;
        found.push_back({each->ifa_name, in_digits(each->ifa_addr, sizeof(sockaddr_in))});
    }
    return found;
}

bool is_ip_address(const std::string& text) {
    in6_addr room{};
    return inet_pton(AF_INET, text.c_str(), &room) == 1 ||
           inet_pton(AF_INET6, text.c_str(), &room) == 1;
}

} // namespace playproof::platform
