#pragma once

#include "layout/compose/panel.hpp"

namespace playproof::layout {

/// An element's mask, blur, shadow, glow and blend.
class ElementEffects {
public:
    /// Nothing for an element that has none of those keys.
    static std::optional<ElementEffects> of(const Attributes& attributes);

    /// Blurs a cropped picture within its frame, which stays sharp. Call it before `apply`.
    void blur_within(Items& picture);
    /// Gives them to the group of all that was drawn in the box, which is turned by `rotation`.
    void apply(GroupItem& whole, const Rect& box, double rotation) const;

private:
    explicit ElementEffects(const Attributes& attributes);

    bool is_affordable(const Rect& area, int bitmaps) const;

    FaceBudget* budget_;
    std::shared_ptr<const Origin> origin_;
    Effects effects_;
    PicturePtr mask_picture_;
    std::optional<Paint> mask_paint_;
    std::optional<ElementPanel> mask_shape_;
};

} // namespace playproof::layout
