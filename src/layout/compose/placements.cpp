#include "layout/compose/placements.hpp"

#include "layout/file/layout_file.hpp"

#include <algorithm>
#include <utility>

namespace playproof::layout {
namespace {

bool is_same_place(Point a, Point b) {
    return std::max({a.x - b.x, b.x - a.x, a.y - b.y, b.y - a.y}) < 0.05_mm;
}

bool is_same_outline(const face::Path& a, const face::Path& b) {
    return std::ranges::equal(a.points, b.points, is_same_place);
}

} // namespace

void Placements::add_box(const Element& element, const Rect& box,
                         const std::optional<Rect>& parent) {
    if (!placed || to_face.xx != 1) return;
    const Place& place = element.keys.place;
    const bool is_known = std::ranges::any_of(*placed, [&](const PlacedElement& each) {
        return each.name == element.name && each.keys.place.line == place.line &&
               each.keys.place.column == place.column;
    });
    if (!is_known) placed->push_back({element.name, element.keys, box, parent, is_built_in(place)});
}

void Placements::add_outline(const std::string& element, face::Path outline) {
    drawn_[element].push_back(std::move(outline));
}

const std::vector<face::Path>& Placements::outlines(const std::string& element) {
    const auto& now = drawn_[element];
    const auto& before = earlier_[element];
    return assumed_.try_emplace(element, now.size() >= before.size() ? now : before).first->second;
}

void Placements::add_spot(std::size_t text, const Spot& spot) {
    const auto corner = [](const Spot& each) {
        return each.to_face.apply(Point{each.box.x, each.box.y});
    };
    const auto is_known = [&](const Spot& each) {
        return is_same_place(corner(each), corner(spot));
    };
    if (std::ranges::any_of(spots_[text], is_known)) return;
    spots_[text].push_back(spot);
    has_new_spot_ = true;
}

bool Placements::needs_another_round() {
    const bool were_right = std::ranges::all_of(assumed_, [&](const auto& entry) {
        return std::ranges::equal(entry.second, drawn_[entry.first], is_same_outline);
    });
    if (were_right && !has_new_spot_) return false;
    earlier_ = std::exchange(drawn_, {});
    assumed_.clear();
    used_sizes.clear();
    if (placed) placed->clear();
    texts_ = 0;
    has_new_spot_ = false;
    return true;
}

} // namespace playproof::layout
