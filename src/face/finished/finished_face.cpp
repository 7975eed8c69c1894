#include "face/finished/finished_face.hpp"

#include "face/finished/surround.hpp"
#include "face/pdf/pdf_part.hpp"

#include <algorithm>

namespace playproof::face {
namespace {

/// Pieces of made bleed reach this far under their neighbours, so that no seam shows.
constexpr Length seam_overlap = 0.1_mm;
/// So little of an edge is all of one colour, and can be stretched.
constexpr Length edge_sliver = 0.08_mm;

/// From where the trim lies in the art, onto the face.
Transform onto_face(const Rect& trim, int turn, Size face) {
    const Size lying = turn % 2 == 0 ? face : face.turned();
    return Transform::move({-trim.centre().x, -trim.centre().y})
        .then(Transform::scale(lying.width / trim.width, lying.height / trim.height))
        .then(Transform::turn(-90.0 * turn))
        .then(Transform::move({face.width / 2, face.height / 2}));
}

/// The art over its made bleed. Preflight looks at the art alone, which need not reach the bleed.
Item art_over(Items made, ImageItem art, Length radius, const Transform& to_face, bool keeps_ink,
              const FinishedPlace& place) {
    auto origin = std::make_shared<Origin>(*place.origin);
    origin->allowed.push_back(Code::short_bleed);
    if (keeps_ink) origin->low_ink = LowInk::keep;
    const auto beneath = std::make_shared<const Origin>(
        Origin{.low_ink = origin->low_ink == LowInk::keep ? LowInk::keep : LowInk::hide});
    const Path clip = radius > Length() ? Path::rectangle(art.box, radius) : Path();
    GroupItem all{.transform = to_face};
    if (!made.empty()) all.items.push_back({GroupItem{std::move(made)}, beneath});
    all.items.push_back({GroupItem{.items = {{std::move(art), origin}}, .clip = clip}, origin});
    return {std::move(all), origin};
}

Item pixels_with_bleed(ImageItem image, const Rect& trim, const FinishedFace& how,
                       const FinishedPlace& place) {
    const Transform to_face = onto_face(trim, how.turn, place.size);
    const Length own = how.bleed.value_or(Length());
    const Length missing = full_bleed / to_face.magnification() - own;
    image.box = trim.grown(own);
    if (missing < 0.03_mm) return art_over({}, std::move(image), {}, to_face, how.keeps_ink, place);
    const Length radius = place.shape == Shape::round && own <= Length()
                              ? std::min(image.box.width, image.box.height) / 2
                              : rounded_corners_of(image);
    Items made{{surround_of(image, missing, radius, how.made)}};
    return art_over(std::move(made), std::move(image), radius, to_face, how.keeps_ink, place);
}

/// Along one axis: a stretch of the art, and where its two ends go.
struct BleedSpan {
    Length from, length;
    Length start, end;
};

/// Before the art, along it, and after it.
std::array<BleedSpan, 3> bleed_spans(Length first, Length last, Length missing, MadeBleed style) {
    first += seam_overlap;
    last -= seam_overlap;
    const Length depth = missing + seam_overlap * 2;
    const Length taken = style == MadeBleed::mirror ? std::min(depth, last - first) : edge_sliver;
    return {{{first, taken, first, first - depth},
             {first - seam_overlap, last - first + seam_overlap * 2, first - seam_overlap,
              last + seam_overlap},
             {last - taken, taken, last + depth, last}}};
}

Item bleed_piece(const PdfSelection& rim, const BleedSpan& across, const BleedSpan& down) {
    const Rect shown{across.from, down.from, across.length, down.length};
    const Transform map = Transform::move({-shown.x, -shown.y})
                              .then(Transform::scale((across.end - across.start) / shown.width,
                                                     (down.end - down.start) / shown.height))
                              .then(Transform::move({across.start, down.start}));
    return {GroupItem{{{ImageItem{picture_of_part({rim, shown}), shown}}}, map}};
}

/// A rounded corner is filled with the colour from the middle of its arc.
BleedSpan filled_corner(Length edge, double inwards, Length radius, Length missing) {
    const Length middle = edge + (radius * 0.3 + 0.25_mm) * inwards;
    const Length outer = edge - (missing + seam_overlap) * inwards, inner = edge + radius * inwards;
    return {middle - edge_sliver / 2, edge_sliver, std::min(outer, inner), std::max(outer, inner)};
}

/// Of vectors, as the card itself is, so that nothing has to be drawn to make it.
Items vector_bleed(const PdfSelection& rim, Length missing, MadeBleed style) {
    const Rect art = rim.card.grown(rim.reach);
    const auto across = bleed_spans(art.x, art.right(), missing, style);
    const auto down = bleed_spans(art.y, art.bottom(), missing, style);
    return {bleed_piece(rim, across[0], down[0]), bleed_piece(rim, across[2], down[0]),
            bleed_piece(rim, across[0], down[2]), bleed_piece(rim, across[2], down[2]),
            bleed_piece(rim, across[1], down[0]), bleed_piece(rim, across[1], down[2]),
            bleed_piece(rim, across[0], down[1]), bleed_piece(rim, across[2], down[1])};
}

/// These lie over the card. Were it cropped instead, each of its layers would leave a fringe.
Item vector_corners(const PdfSelection& rim, Length missing, Length radius) {
    const Rect art = rim.card.grown(rim.reach);
    const Length out = missing + seam_overlap;
    GroupItem corners;
    for (const double x : {1.0, -1.0}) {
        for (const double y : {1.0, -1.0}) {
            const Point corner{x > 0 ? art.x : art.right(), y > 0 ? art.y : art.bottom()};
            const auto at = [&](Length across, Length down) {
                return Point{corner.x + across * x, corner.y + down * y};
            };
            const Length handle = radius * 0.448;
            corners.clip.move_to(at(-out, -out)).line_to(at(radius, -out)).line_to(at(radius, {}));
            corners.clip.curve_to(at(handle, {}), at({}, handle), at({}, radius))
                .line_to(at(-out, radius))
                .close();
            corners.items.push_back(bleed_piece(rim, filled_corner(corner.x, x, radius, missing),
                                                filled_corner(corner.y, y, radius, missing)));
        }
    }
    return {std::move(corners)};
}

} // namespace

Item finished_picture(ImageItem image, const FinishedFace& how, const FinishedPlace& place) {
    const Size lying = how.turn % 2 == 0 ? place.size : place.size.turned();
    return pixels_with_bleed(std::move(image), {{}, {}, lying.width, lying.height}, how, place);
}

Item finished_pdf_card(const FinishedFace& card, const FinishedPlace& place) {
    const Transform to_face = onto_face(card.trim, card.turn, place.size);
    const Length wanted = full_bleed / to_face.magnification();
    const PdfSelection selection{card.pdf, card.page, card.trim,
                                 std::min(card.bleed.value_or(Length()), wanted),
                                 card.drops_cut_marks};
    const Rect shown = card.trim.grown(selection.reach);
    if (card.scan_dpi > 0) {
        FinishedFace scan = card;
        scan.bleed = selection.reach;
        return pixels_with_bleed({picture_of_scan({selection, shown}, card.scan_dpi)}, card.trim,
                                 scan, place);
    }
    const Length missing = wanted - selection.reach;
    PdfSelection rim = selection;
    rim.rim = std::max(missing, card.corner_radius) - std::min(rim.reach, Length()) + 0.5_mm;
    Item all = art_over(missing > 0.03_mm ? vector_bleed(rim, missing, card.made) : Items(),
                        {picture_of_part({selection, shown}), shown}, {}, to_face, true, place);
    if (card.corner_radius > Length())
        std::get<GroupItem>(all.what).items.push_back(
            vector_corners(rim, missing, card.corner_radius));
    return all;
}

} // namespace playproof::face
