#pragma once

#include "pdf/document.hpp"

#include <map>

namespace playproof::kit {

struct Anchor {
    std::size_t page = 0;
    Length top;
};

using Anchors = std::map<std::string, Anchor>;

/// Makes the links that were set on the pages live, and returns the places that they may lead to.
Anchors join_links(std::vector<pdf::Page>& pages);

} // namespace playproof::kit
