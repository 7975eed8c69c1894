#include "layout/elements/picture_content.hpp"

#include "base/text.hpp"
#include "game/pictures.hpp"
#include "layout/file/layout_file.hpp"

#include <algorithm>

namespace playproof::layout {

PictureContent::PictureContent(const Attributes& attributes, PicturePtr picture, std::string fit,
                               std::optional<SizeRange> heights)
    : origin_(attributes.origin()), fit_(std::move(fit)), flip_(attributes.word("flip")),
      heights_(heights), share_left_(attributes.share_before("align", 0.5)),
      share_above_(attributes.share_before("valign", 0.5)) {
    attributes.scope().resolver().report_faults(*origin_, *picture);
    image_.picture = std::move(picture);
    image_.colour = read_paint(attributes.value("colour")).value_or(Paint{black}).brush.average();
    image_.tint = read_colour(attributes.value("tint"));
    image_.is_icon = attributes.element().type == &icon_element();
    is_cropped_ = !image_.is_icon && (fit_ == "cover" || !ElementPanel(attributes).is_plain_box());
}

Size PictureContent::measure(Size room, double shrink) {
    const double proportion = image_.picture->width / image_.picture->height;
    if (!heights_) return largest_within(room, proportion);
    return {heights_->at(shrink) * proportion, heights_->at(shrink)};
}

void PictureContent::draw(const Rect& box, double shrink, Items& items) {
    Size size = fit_ == "stretch" ? box.size() : measure(box.size(), shrink);
    if (size.width <= Length() || size.height <= Length()) return;
    if (fit_ == "cover") {
        const double growth = std::max(box.width / size.width, box.height / size.height);
        size = {size.width * growth, size.height * growth};
    }
    image_.box = aligned(size, box, share_left_, share_above_);
    if (flip_.empty()) return items.push_back({image_, origin_});
    const Point centre = image_.box.centre();
    const Transform mirror =
        Transform::move({-centre.x, -centre.y})
            .then(Transform::scale(flip_ == "vertical" ? 1 : -1, flip_ == "horizontal" ? 1 : -1))
            .then(Transform::move(centre));
    items.push_back({GroupItem{{{image_, origin_}}, mirror}, origin_});
}

fs::path picture_path(const Attributes& attributes, std::string_view key, const Traced& typed) {
    const Place& written = typed.field ? typed.field->place : attributes.node(key)->place;
    const Place& game = attributes.scope().tools().cache().game().place;
    return picture_file(written.source && !is_built_in(written) ? written : game,
                        trim(typed.value.to_text()));
}

PicturePtr named_picture(const Attributes& attributes, std::string_view key, const Traced& typed) {
    Scope& scope = attributes.scope();
    try {
        return scope.tools().cache().picture(picture_path(attributes, key, typed), {});
    } catch (const Failure& failure) {
        const Diagnostic& fault = failure.diagnostic();
        const std::string optional = attributes.word("optional");
        if (fault.code != Code::missing_image || optional == "false") {
            scope.resolver().report(*attributes.origin(), failure);
        } else if (optional == "warn") {
            scope.resolver().report(*attributes.origin(), Severity::warning, fault.code,
                                    fault.message, fault.hint);
        }
        return nullptr;
    }
}

} // namespace playproof::layout
