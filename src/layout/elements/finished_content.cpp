#include "layout/elements/finished_content.hpp"

#include "face/finished/finished_face.hpp"
#include "face/finished/own_bleed.hpp"
#include "layout/elements/placed_content.hpp"

#include <fmt/core.h>

namespace playproof::layout {
namespace {

const FinishedFace* finished_face_of(const Attributes& attributes) {
    const FaceRequest& request = attributes.scope().request();
    if (!request.card) return nullptr;
    const bool is_back = request.side == Side::back && request.card->back;
    return (is_back ? *request.card->back : request.card->layout).finished.get();
}

FinishedPlace finished_place(const Attributes& attributes) {
    const Deck& deck = attributes.scope().deck();
    return {deck.size, deck.shape, attributes.origin()};
}

void note_cropping(const Attributes& attributes, const Picture& picture) {
    const Size trim = attributes.scope().deck().size;
    const Length pixel = std::max((trim.width + full_bleed * 2) / picture.width,
                                  (trim.height + full_bleed * 2) / picture.height);
    const std::string across = to_text((pixel * picture.width - trim.width) / 2);
    const std::string down = to_text((pixel * picture.height - trim.height) / 2);
    const bool may_be_whole = has_shape_of(size_of_picture(picture), trim, {});
    attributes.scope().resolver().report(
        *attributes.origin(), Severity::note, Code::cropped_picture,
        fmt::format("\"{}\" is enlarged to cover the bleed, so the cut takes {}",
                    picture.path.string(),
                    across == down ? across + " off each side of it"
                                   : fmt::format("{} off each side of it, and {} off its top and "
                                                 "bottom",
                                                 across, down)),
        may_be_whole
            ? fmt::format("if it has no bleed of its own, write source_bleed = \"0\" in its "
                          "component; if it has, source_bleed = \"0.125in\"")
            : fmt::format("to show it whole, give it the shape of {}, or use a layout with an "
                          "image of fit = \"contain\"",
                          to_text(trim)));
}

} // namespace

std::unique_ptr<Content> pdf_card_content(const Attributes& attributes) {
    const FinishedFace* card = finished_face_of(attributes);
    if (!card || !card->pdf) return nullptr;
    return std::make_unique<PlacedContent>(finished_pdf_card(*card, finished_place(attributes)));
}

std::unique_ptr<Content> finished_content(const Attributes& attributes, const PicturePtr& picture) {
    const FinishedFace* given = finished_face_of(attributes);
    FinishedFace how = given ? *given : FinishedFace();
    const FinishedPlace place = finished_place(attributes);
    const PictureSize size =
        how.turn % 2 == 0 ? size_of_picture(*picture) : size_of_picture(*picture).turned();
    if (!how.bleed || !has_shape_of(size, place.size, *how.bleed))
        how.bleed = own_bleed(size, place.size);
    // An outline is mostly taken from the very picture that it cuts out.
    if (!how.bleed && place.shape == Shape::custom && has_shape_of(size, place.size, {}))
        how.bleed = Length();
    if (!how.bleed) note_cropping(attributes, *picture);
    if (!how.bleed || (how.bleed == full_bleed && how.turn == 0 && !how.keeps_ink)) return nullptr;
    attributes.scope().resolver().report_faults(*attributes.origin(), *picture);
    try {
        return std::make_unique<PlacedContent>(finished_picture({picture}, how, place));
    } catch (const Failure& failure) {
        attributes.scope().resolver().report(*attributes.origin(), failure);
        return nullptr;
    }
}

} // namespace playproof::layout
