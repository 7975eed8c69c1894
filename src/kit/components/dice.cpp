#include "kit/components/dice.hpp"

#include "kit/drawing/drawing.hpp"
#include "sheet/die_net.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::kit {
namespace {

using face::Path;

void report_no_net(const Kit& kit, const Deck& die) {
    const bool is_asked = die.dice.net_place.source || !die.dice.stickers;
    kit.diagnostics
        .add({is_asked ? Severity::warning : Severity::note, Code::no_net,
              fmt::format("there is no net for \"{}\", a die of {} sides", die.id, die.total()),
              die.dice.net_place.source ? die.dice.net_place : die.place,
              "nets fold into dice of 2, 3, 4, 5, 6, 8, 10, 12 or 20 sides; for any other, write "
              "net = false and use the stickers"})
        .details.set("deck", die.id);
}

} // namespace

face::Colour background_of(const face::Face& face) {
    const std::vector<face::Leaf> leaves = face::leaves(face);
    if (leaves.empty() || leaves.front().bounds.width < face.size.width) return face::white;
    const auto* shape = std::get_if<face::ShapeItem>(&leaves.front().item->what);
    return shape && !shape->fill.empty() ? shape->fill.average() : face::white;
}

void draw_die_side(Drawing& drawing, const sheet::DieNet::Side& side, const face::FacePtr& face,
                   bool is_cube) {
    const Size size = face->size;
    const bool is_round = face->shape == Shape::round || face->shape == Shape::hex;
    const Length across = is_cube || is_round
                              ? std::max(size.width, size.height)
                              : Length::from_pt(std::hypot(size.width.pt(), size.height.pt()));
    const Path outline = Path::polygon(side.corners);
    drawing.fill(outline, background_of(*face));
    drawing.add({{face::FaceItem{
                    face, centred_on(size, side.centre, side.degrees, side.radius * 2 / across)}}},
                {}, outline);
}

int stickers_per_side(const Deck& die) { return die.total() == 3 || die.total() == 5 ? 2 : 1; }

std::optional<PrintEntry> net_entry(const Kit& kit, const Deck& die, const std::string& language) {
    if (!die.dice.net || die.dice.count == 0) return std::nullopt;
    const auto solid = sheet::solid_for(die.total());
    if (!solid) {
        report_no_net(kit, die);
        return std::nullopt;
    }
    std::vector<face::FacePtr> faces;
    for (const Card& card : die.cards) {
        for (int copy = 0; copy < card.count; ++copy)
            faces.push_back(kit.composer.face({&die, &card, layout::Side::front, language, copy}));
    }
    const sheet::DieNet net = sheet::die_net(*solid, *die.dice.net);
    Drawing drawing(kit);
    for (const std::vector<Point>& tab : net.tabs)
        drawing.fill(Path::polygon(tab), face::Colour::rgb(0xE9E9EC));
    for (std::size_t at = 0; at < net.sides.size(); ++at)
        draw_die_side(drawing, net.sides[at], faces[at % faces.size()], *solid == 6);
    Path folds, cuts;
    for (const sheet::Segment& fold : net.folds) folds.append(Path::line(fold.from, fold.to));
    for (const sheet::Segment& cut : net.cuts) cuts.append(Path::line(cut.from, cut.to));
    drawing.stroke(folds, face::Colour::rgb(0x9A9AA2), 0.2_mm, {1.2_mm, 1_mm});
    drawing.stroke(cuts, Theme::ink, 0.2_mm);
    auto front =
        std::make_shared<const face::Face>(face::Face{net.bounds, Shape::oblong, drawing.take()});
    return PrintEntry{&die,           &die.cards.front(), language, ComponentPart::nets,
                      die.dice.count, std::move(front)};
}

} // namespace playproof::kit
