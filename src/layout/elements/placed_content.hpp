#pragma once

#include "layout/elements/picture_content.hpp"

namespace playproof::layout {

/// Lies on the face's own trim, whatever its box.
class PlacedContent : public Content {
public:
    explicit PlacedContent(Item item) : item_(std::move(item)) {}

    Sizing sizing() const override { return Sizing::filling; }
    Size measure(Size room, double /*shrink*/) override { return room; }
    void draw(const Rect& /*box*/, double /*shrink*/, Items& items) override {
        items.push_back(item_);
    }

private:
    Item item_;
};

} // namespace playproof::layout
