#include "layout/elements/picture_content.hpp"

#include "face/svg/svg.hpp"

#include <algorithm>

namespace playproof::layout {
namespace {

/// The entry of `recolour` whose colour the picture lacks; or else the key that names the picture,
/// if the picture cannot be read at all.
Origin origin_of_fault(const Attributes& attributes, std::string_view key, const Traced& typed) {
    const auto can_read = [&](const Recolouring& colours) {
        try {
            attributes.scope().tools().cache().picture(attributes.picture_path(key, typed), {},
                                                       colours);
            return true;
        } catch (const Failure&) {
            return false;
        }
    };
    const Node* recolour = attributes.node("recolour");
    if (!recolour || !can_read({})) return attributes.origin_of(key, typed);
    Origin at = attributes.origin_of("recolour", attributes.traced("recolour"));
    for (const Node& entry : recolour->children) {
        const auto from = parse_colour(entry.key);
        if (!from || can_read({{*from, *from}})) continue;
        at.place = entry.place;
        break;
    }
    return at;
}

} // namespace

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

void PictureContent::frame(std::optional<std::array<double, 2>> focus, double zoom) {
    focus_ = focus;
    zoom_ = zoom;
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
        const double growth = std::max(box.width / size.width, box.height / size.height) * zoom_;
        size = {size.width * growth, size.height * growth};
    }
    image_.box = aligned(size, box, share_left_, share_above_);
    if (focus_) {
        const auto start = [](Length from, Length room, Length whole, double share,
                              bool is_mirrored) {
            const Length wanted = room / 2 - whole * (is_mirrored ? 1 - share : share);
            return from + std::min(std::max(wanted, room - whole), Length());
        };
        image_.box.x = start(box.x, box.width, size.width, (*focus_)[0],
                             flip_ == "horizontal" || flip_ == "both");
        image_.box.y = start(box.y, box.height, size.height, (*focus_)[1],
                             flip_ == "vertical" || flip_ == "both");
    }
    if (flip_.empty() || flip_ == "none") return items.push_back({image_, origin_});
    const Point centre = image_.box.centre();
    const Transform mirror =
        Transform::move({-centre.x, -centre.y})
            .then(Transform::scale(flip_ == "vertical" ? 1 : -1, flip_ == "horizontal" ? 1 : -1))
            .then(Transform::move(centre));
    items.push_back({GroupItem{{{image_, origin_}}, mirror}, origin_});
}

PicturePtr named_picture(const Attributes& attributes, std::string_view key, const Traced& typed) {
    Scope& scope = attributes.scope();
    try {
        const auto colours = attributes.node("recolour")
                                 ? read_recolouring(attributes.value("recolour"))
                                 : std::nullopt;
        return scope.tools().cache().picture(attributes.picture_path(key, typed), {},
                                             colours.value_or(Recolouring()));
    } catch (const Failure& failure) {
        const Diagnostic& fault = failure.diagnostic();
        const std::string optional = attributes.word("optional");
        const Origin at = origin_of_fault(attributes, key, typed);
        if (fault.code != Code::missing_image || optional == "false") {
            scope.resolver().report(at, failure);
        } else if (optional == "warn") {
            scope.resolver().report(at, Severity::warning, fault.code, fault.message, fault.hint);
        }
        return nullptr;
    }
}

} // namespace playproof::layout
