#include "serve/sharing/addresses.hpp"

#include "base/diagnostic.hpp"
#include "base/sockets.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace playproof::serve {
namespace {

/// Home routers use the first of the private ranges most. Nothing for a public address.
std::optional<int> private_range_of(const std::string& address) {
    if (address.starts_with("192.168.")) return 0;
    if (address.starts_with("10.")) return 1;
    const auto second = parse_whole(split(address, '.').at(1));
    if (address.starts_with("172.") && second >= 16 && second <= 31) return 2;
    return std::nullopt;
}

/// Of containers and virtual machines, which no phone is on.
bool is_virtual(const std::string& device) {
    constexpr std::array starts{"br-", "docker", "lxc", "lxd", "podman", "vbox", "virbr", "vmnet"};
    return std::ranges::any_of(starts,
                               [&](const char* start) { return device.starts_with(start); });
}

} // namespace

std::vector<std::string> local_network_addresses() {
    std::vector<std::string> addresses;
    for (const auto& [device, address] : platform::network_addresses()) {
        if (private_range_of(address) && !is_virtual(device)) addresses.push_back(address);
    }
    std::ranges::stable_sort(addresses, {}, private_range_of);
    return addresses;
}

std::string address_for_guests(const std::string& typed) {
    const std::vector<std::string> local = local_network_addresses();
    if (typed.empty() && !local.empty()) return local.front();
    if (typed.empty()) {
        throw Failure(
            Code::usage, "this computer is on no local network that guests could join", {},
            "join their Wi-Fi, or name an address with --share-on (127.0.0.1 for a tunnel)");
    }
    const bool is_every_address = typed.find_first_not_of("0.:") == std::string::npos;
    if (platform::is_ip_address(typed) && !is_every_address) return typed;
    throw Failure(Code::usage,
                  fmt::format("--share-on takes one address of this computer, not \"{}\"", typed),
                  {}, fmt::format("such as {}", local.empty() ? "127.0.0.1" : listed(local)));
}

std::string web_address(const std::string& address, int port) {
    const bool is_ipv6 = address.find(':') != std::string::npos;
    return fmt::format("http://{}:{}", is_ipv6 ? '[' + address + ']' : address, port);
}

std::string checked_share_url(const std::string& typed) {
    constexpr std::size_t longest = 200;
    const auto is_plain = [](char c) {
        return is_name_char(c) || std::string_view("-.:/[]~%").find(c) != std::string_view::npos;
    };
    std::string url = typed.substr(0, typed.find_last_not_of('/') + 1);
    if ((url.starts_with("http://") || url.starts_with("https://")) && url.size() <= longest &&
        std::ranges::all_of(url, is_plain)) {
        return url;
    }
    throw Failure(Code::usage, fmt::format("links cannot start with \"{}\"", typed), {},
                  "give --share-url the tunnel's address, such as https://games.example.org");
}

} // namespace playproof::serve
