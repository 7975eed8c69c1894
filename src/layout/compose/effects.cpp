#include "layout/compose/effects.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace playproof::layout {
namespace {

constexpr Halo usual_shadow{{0, 0, 0, 0.55}, 1_mm, {}, {0.2_mm, 0.4_mm}};
constexpr Halo usual_glow{white, 1_mm, 0.25_mm};

} // namespace

std::optional<ElementEffects> ElementEffects::of(const Attributes& attributes) {
    const bool has_any =
        std::ranges::any_of(attributes.element().keys.children, [](const Node& node) {
            return node.key == "mask" || node.key == "blur" || node.key == "drop_shadow" ||
                   node.key == "glow" || node.key == "blend";
        });
    return has_any ? std::optional(ElementEffects(attributes)) : std::nullopt;
}

ElementEffects::ElementEffects(const Attributes& attributes)
    : budget_(&attributes.scope().budget()), origin_(attributes.origin()) {
    effects_.blur = read_blur(attributes.value("blur")).value_or(Length());
    const std::vector<std::string>& blends = common_keys.at("blend").choices;
    effects_.blend =
        static_cast<Blend>(std::ranges::find(blends, attributes.word("blend")) - blends.begin());
    for (const auto& [key, usual] :
         {std::pair{"drop_shadow", usual_shadow}, {"glow", usual_glow}}) {
        const Value given = attributes.value(key);
        const auto halo = given.is_nothing() ? std::nullopt : read_halo(given, usual);
        if (halo && halo->colour.alpha > 0) effects_.halos.push_back(*halo);
    }
    const Traced mask = attributes.traced("mask");
    const std::string name(trim(mask.value.to_text()));
    std::vector<std::string> shapes = common_keys.at("shape").choices;
    std::erase(shapes, "line");
    if (mask.value.is_map()) {
        mask_paint_ = attributes.paint("mask");
    } else if (std::ranges::count(shapes, name) > 0) {
        mask_shape_.emplace(name, attributes.scope().deck());
    } else if (name.find('.') != std::string::npos) {
        mask_picture_ = attributes.picture("mask", mask);
    } else if (!name.empty() && name != "none") {
        attributes.scope().resolver().report(
            attributes.origin_of("mask", mask), Severity::error, Code::bad_value,
            fmt::format("the mask \"{}\" is neither a picture's file nor a shape", name),
            suggest(name, shapes));
    }
}

bool ElementEffects::is_affordable(const Rect& area, int bitmaps) const {
    // A larger one is made at a lower resolution.
    const double cost = std::clamp(area.width.mm() * area.height.mm() / 100, 1.0, 600.0);
    return budget_->spend(FaceBudget::Use::effects, static_cast<int>(cost) * std::int64_t{bitmaps},
                          origin_->place);
}

void ElementEffects::blur_within(Items& picture) {
    const Length blur = std::exchange(effects_.blur, {});
    if (blur <= Length() || !is_affordable(bounds_of(picture), 1)) return;
    auto effects = std::make_shared<const Effects>(Effects{.blur = blur, .keeps_edges = true});
    picture = {{GroupItem{.items = std::move(picture), .effects = std::move(effects)}, origin_}};
}

void ElementEffects::apply(GroupItem& whole, const Rect& box, double rotation) const {
    Items& items = whole.items;
    if (items.empty()) return;
    Effects effects = effects_;
    // The light does not turn with the element.
    for (Halo& halo : effects.halos) halo.offset = Transform::turn(-rotation).apply(halo.offset);
    if (mask_picture_) effects.mask = {{ImageItem{mask_picture_, box}}};
    if (mask_paint_) effects.mask = {{ShapeItem{Path::rectangle(box), mask_paint_->over(box)}}};
    if (mask_shape_)
        items = {
            {GroupItem{.items = std::move(items), .clip = mask_shape_->outline(box)}, origin_}};
    const auto bitmaps = static_cast<int>(effects.halos.size() + effects.mask.size()) +
                         (effects.blur > Length() ? 1 : 0);
    if (bitmaps == 0 && effects.blend == Blend::normal) return;
    if (!is_affordable(bounds_of(items), std::max(bitmaps, 1))) return;
    whole.effects = std::make_shared<const Effects>(std::move(effects));
}

} // namespace playproof::layout
