#pragma once

#include <map>
#include <string>

namespace playproof::exports {

/// A zip file of those names and bytes. The same files give the same bytes.
std::string zipped(const std::map<std::string, std::string>& files);

} // namespace playproof::exports
