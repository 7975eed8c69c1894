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

private:
    std::shared_ptr<const Origin> origin_;
    ImageItem image_;
    std::string fit_, flip_;
    std::optional<SizeRange> heights_;
    double share_left_, share_above_;
    bool is_cropped_;
};

/// Where a path in a key's value leads: from the file of the field that it is, or the layout's.
fs::path picture_path(const Attributes& attributes, std::string_view key, const Traced& typed);
/// The picture at that path. Null if it cannot be read, which is reported as `optional` says.
PicturePtr named_picture(const Attributes& attributes, std::string_view key, const Traced& typed);

} // namespace playproof::layout
