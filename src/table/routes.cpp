#include "table/routes.hpp"

namespace playproof::table {
namespace {

/// All those of a map of 2,000 spaces, in 24 MB.
constexpr std::size_t most_distances_kept = 4'000'000;

} // namespace

void Reach::find(const MapSpec& map, std::size_t from, std::span<const char> open) {
    steps.assign(map.spaces.size(), no_way);
    previous.assign(map.spaces.size(), no_way);
    order.assign(1, static_cast<std::uint16_t>(from));
    steps[from] = 0;
    for (std::size_t next = 0; next < order.size(); ++next) {
        const std::uint16_t here = order[next];
        for (const std::uint32_t link : map.spaces[here].links) {
            if (steps[link] != no_way || (!open.empty() && open[link] == 0)) continue;
            steps[link] = static_cast<std::uint16_t>(steps[here] + 1);
            previous[link] = here;
            order.push_back(static_cast<std::uint16_t>(link));
        }
    }
}

const Reach& Routes::from(const Catalogue& catalogue, ZoneId space, std::span<const char> open) {
    const ZoneSpec& spec = catalogue.spec(space);
    const MapSpec& map = catalogue.maps[spec.group];
    if (by_zone_.size() <= index(space)) by_zone_.resize(index(space) + 1);
    Reach& kept = by_zone_[index(space)];
    if (open.empty() && !kept.order.empty()) return kept;
    const bool keeps = open.empty() && kept_ + map.spaces.size() <= most_distances_kept;
    if (keeps) kept_ += map.spaces.size();
    Reach& reach = keeps ? kept : spare_;
    reach.find(map, spec.member, open);
    return reach;
}

} // namespace playproof::table
