#include "kit/components/standee.hpp"

#include "game/clipping.hpp"
#include "kit/components/dice.hpp"
#include "kit/drawing/drawing.hpp"

#include <algorithm>

namespace playproof::kit {
namespace {

using face::Path;
using face::Transform;

constexpr Length crosspiece_height = 8_mm;
constexpr Length clip_tab = 7_mm;
/// Round a figure that is cut to its shape.
constexpr Length figure_bleed = 1.5_mm;

/// Half of a strip, measured down from the fold at its head.
struct StandeeHalf {
    Size figure;
    Length headroom; ///< above a shaped figure, so that the crease is cut away
    Length foot;     ///< upright, below the figure
    Length flap;     ///< folded out flat

    Length ground() const { return headroom + figure.height + foot; }
    Length height() const { return ground() + flap; }
};

StandeeHalf half_of(const Deck& deck) {
    const bool is_shaped = !deck.shape.is_rectangular();
    StandeeHalf half{deck.size, is_shaped ? figure_bleed : Length()};
    if (deck.stand == Stand::flaps) {
        half.foot = is_shaped ? 2_mm : Length();
        half.flap = deck.base / 2;
    } else {
        half.foot = deck.stand == Stand::slot ? crosspiece_height : clip_tab;
    }
    return half;
}

/// How far the foot reaches up behind a shaped figure, to hold it by more than a point.
Length grip_on(const Path& cut, Size figure) {
    constexpr int spots = 40;
    const Length step = figure.height / spots;
    Length grip = std::min(step, 0.5_mm);
    for (; grip < figure.height / 2; grip += step) {
        int inside = 0;
        for (int spot = 0; spot < spots; ++spot) {
            const std::array at{Point{figure.width * (spot + 0.5) / spots, figure.height - grip}};
            inside += cut.contains_all(at) ? 1 : 0;
        }
        if (inside >= spots * 0.4) break;
    }
    return grip;
}

void draw_crease(Drawing& drawing, Length y, Length width) {
    const Path line = Path::line({-face::full_bleed, y}, {width + face::full_bleed, y});
    drawing.stroke(line, face::white, 0.35_mm, {1.2_mm, 1_mm});
    drawing.stroke(line, Theme::ink, 0.12_mm, {1.2_mm, 1_mm});
}

/// As wide as the two layers of card that go in it.
void draw_slot(Drawing& drawing, const Kit& kit, Point centre, Length length) {
    const Path slot = Path::rectangle(sheet::centred({kit.settings.thickness * 2, length}, centre));
    drawing.fill(slot, face::white);
    drawing.cut_line(slot);
}

/// Upright, with the fold at its head along y = 0. Only the front has a line to cut along, since
/// both layers are cut at once.
face::Items standee_half(const Kit& kit, const Deck& deck, const face::FacePtr& face,
                         face::Colour colour, bool is_front) {
    const StandeeHalf half = half_of(deck);
    const Length width = half.figure.width;
    const Length bleed = face::full_bleed;
    const Path cut = face::cut_outline(face->shape, face->trim());
    const bool is_shaped = !face->shape.is_rectangular();
    const Length feet = half.headroom + half.figure.height;
    const Length foot_top = feet - (is_shaped ? grip_on(cut, half.figure) : Length());
    const Transform lower = Transform::move({{}, half.headroom});
    const Rect foot{-bleed, foot_top, width + bleed * 2, half.height() + bleed - foot_top};

    Drawing drawing(kit);
    const Length rim = is_shaped ? figure_bleed : Length();
    drawing.fill(Path::rectangle({foot.x, foot.y - rim, foot.width, foot.height + rim}), colour);
    drawing.add({{face::FaceItem{face, lower, is_shaped ? figure_bleed : bleed}}}, {},
                Path::rectangle({-bleed, {}, foot.width, feet + rim}));
    if (is_shaped && is_front) {
        const std::array both{Area{cut.transformed(lower)}, Area{Path::rectangle(foot)}};
        Drawing line(kit);
        line.cut_line(silhouette_of(both).path);
        drawing.add(line.take(), {}, Path::rectangle({-1_mm, {}, width + 2_mm, half.ground()}));
    }
    if (deck.stand == Stand::flaps) draw_crease(drawing, half.ground(), width);
    if (deck.stand == Stand::slot) {
        draw_slot(drawing, kit, {width / 2, half.ground() - crosspiece_height / 4},
                  crosspiece_height / 2);
    }
    return drawing.take();
}

face::FacePtr piece_of(Drawing& drawing, Size size) {
    return std::make_shared<const face::Face>(face::Face{size, Shape::oblong, drawing.take()});
}

face::FacePtr strip_of(const Kit& kit, const PrintEntry& figure, face::Colour colour) {
    const Deck& deck = *figure.deck;
    const Size half{deck.size.width, half_of(deck).height()};
    Drawing drawing(kit);
    drawing.add(standee_half(kit, deck, figure.back ? figure.back : figure.front, colour, false),
                Transform::turn(180).then(Transform::move({half.width, half.height})));
    drawing.add(standee_half(kit, deck, figure.front, colour, true),
                Transform::move({{}, half.height}));
    draw_crease(drawing, half.height, half.width);
    return piece_of(drawing, {half.width, half.height * 2});
}

/// It is as large as the two flaps, which hide its words.
face::FacePtr flat_base(const Kit& kit, const Deck& deck) {
    const Size size{deck.size.width, deck.base};
    Drawing drawing(kit);
    drawing.fill(Path::rectangle(sheet::whole(size).grown(face::full_bleed)),
                 face::Colour::rgb(0xE9E9EC));
    drawing.fitted(plain(kit.say("Base: glue the flaps here")),
                   aligned(Theme::body(7_pt, Theme::muted), typeset::Align::centre),
                   sheet::whole(size).grown(-face::safe_margin_of(size)));
    return piece_of(drawing, size);
}

/// Folded double, with its slot open at the fold.
face::FacePtr crosspiece(const Kit& kit, const Deck& deck, face::Colour colour) {
    const Rect trim = sheet::whole({deck.base, crosspiece_height * 2});
    Drawing drawing(kit);
    drawing.fill(Path::rectangle(trim.grown(face::full_bleed)), colour);
    draw_crease(drawing, crosspiece_height, trim.width);
    draw_slot(drawing, kit, trim.centre(), crosspiece_height);
    return piece_of(drawing, trim.size());
}

} // namespace

PrintList standee_pieces(const Kit& kit, const PrintEntry& figure) {
    const Deck& deck = *figure.deck;
    const face::Colour colour = background_of(*figure.front);
    PrintList pieces;
    const auto add = [&](face::FacePtr face) {
        pieces.push_back(figure);
        pieces.back().front = std::move(face);
        pieces.back().back = nullptr;
    };
    add(strip_of(kit, figure, colour));
    if (deck.stand == Stand::flaps) add(flat_base(kit, deck));
    if (deck.stand == Stand::slot) add(crosspiece(kit, deck, colour));
    return pieces;
}

} // namespace playproof::kit
