#pragma once

#include <string>
#include <vector>

// Where guests are listened for, and what their links start with.

namespace playproof::serve {

/// This computer's addresses on private networks, the likeliest to be the room's Wi-Fi first.
std::vector<std::string> local_network_addresses();
/// `--share-on`, or else the first of those. Throws a Failure if there is none to use.
std::string address_for_guests(const std::string& typed);
/// "http://192.168.1.20:8742".
std::string web_address(const std::string& address, int port);
/// `--share-url` without its last slash. Throws a Failure if links cannot start with it.
std::string checked_share_url(const std::string& typed);

} // namespace playproof::serve
