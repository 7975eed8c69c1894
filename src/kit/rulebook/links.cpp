#include "kit/rulebook/links.hpp"

namespace playproof::kit {

Anchors join_links(std::vector<pdf::Page>& pages) {
    Anchors anchors;
    std::vector<std::pair<std::size_t, pdf::Link>> links;
    for (std::size_t page = 0; page < pages.size(); ++page) {
        for (const face::Leaf& leaf : face::leaves(*pages[page].layers.front().face)) {
            const face::Origin* origin = leaf.item->origin.get();
            if (origin && !origin->anchor.empty())
                anchors.try_emplace(origin->anchor, Anchor{page, leaf.bounds.y});
            if (origin && !origin->link.empty())
                links.emplace_back(page, pdf::Link{leaf.bounds, origin->link});
        }
    }
    for (auto& [page, link] : links) {
        if (link.address.starts_with('#')) {
            const auto anchor = anchors.find(link.address.substr(1));
            if (anchor == anchors.end()) continue;
            link = {link.box, "", static_cast<int>(anchor->second.page) - static_cast<int>(page),
                    anchor->second.top};
        }
        pages[page].links.push_back(std::move(link));
    }
    return anchors;
}

} // namespace playproof::kit
