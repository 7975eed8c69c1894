#pragma once

#include "layout/compose/block.hpp"

namespace playproof::layout {

/// What images and icons share.
class PictureContent : public Content {
public:
    /// With `heights` it has a size of its own; otherwise it takes its box.
    PictureContent(const Attributes& attributes, PicturePtr picture, std::string fit,
                   std::optional<SizeRange> heights);

    Sizing sizing() const override { return heights_ ? Sizing::fixed : Sizing::scaling; }
    Size measure(Size room, double shrink) override;
    void draw(const Rect& box, double shrink, Items& items) override;
    bool is_cropped() const override { return is_cropped_; }

    /// Enlarges a picture that covers its box, and keeps that point of it as near the middle as
    /// leaves no gap.
    void frame(std::optional<std::array<double, 2>> focus, double zoom);

private:
    std::shared_ptr<const Origin> origin_;
    ImageItem image_;
    std::string fit_, flip_;
    std::optional<SizeRange> heights_;
    double share_left_, share_above_;
    bool is_cropped_;
    std::optional<std::array<double, 2>> focus_;
    double zoom_ = 1;
};

/// The picture that a key's value names. Null if it cannot be read, which is reported as `optional`
/// says.
PicturePtr named_picture(const Attributes& attributes, std::string_view key, const Traced& typed);

} // namespace playproof::layout
