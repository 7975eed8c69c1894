#include "sheet/tuck_box.hpp"

#include "base/text.hpp"
#include "kit/drawing/drawing.hpp"
#include "kit/pages/layout_pages.hpp"
#include "kit/pages/page_names.hpp"
#include "kit/pieces.hpp"
#include "kit/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::kit {
namespace {

using face::Path;

/// A game that needs more than this for one size of card needs a real box.
constexpr int most_boxes = 6;
constexpr std::size_t cards_on_a_box = 3;
/// How far a panel's picture runs past a cut, or round a fold on to a flap.
constexpr Length panel_bleed = 1.5_mm;

struct BoxPlan {
    sheet::TuckBox box;
    Size page;
    int boxes = 1;
    int cards = 0; ///< in each
};

std::optional<BoxPlan> plan_boxes(const Kit& kit, Size card, int cards) {
    if (card.width > card.height) card = card.turned();
    for (int boxes = 1; boxes <= std::min(most_boxes, cards); ++boxes) {
        const int each = (cards + boxes - 1) / boxes;
        const sheet::TuckBox box = sheet::tuck_box(card, kit.settings.thickness * each);
        for (const Size page : {kit.paper().turned(), kit.paper()}) {
            const Size room = sheet::whole(page).grown(-kit.settings.sheet.margin).size();
            if (sheet::fits(box.bounds, room)) return BoxPlan{box, page, boxes, each};
        }
    }
    return std::nullopt;
}

BoxFaces panels_of(PageMaker& maker, const Kit& kit, const PrintList& entries, Size front,
                   Length depth) {
    report_untranslated_about(kit, kit.language());
    maker.set("components", components_in(kit, entries));
    const auto panel = [&](const char* name, Size size) {
        maker.set("panel", name);
        return maker.face(size, face::full_bleed);
    };
    return {panel("front", front),
            panel("back", front),
            panel("left", {depth, front.height}),
            panel("right", {depth, front.height}),
            panel("top", {front.width, depth}),
            panel("bottom", {front.width, depth})};
}

/// Each panel runs past those of its edges that no other panel lies against.
std::vector<pdf::Layer> panel_layers(const PageMaker& maker, const BoxFaces& faces,
                                     const sheet::TuckBox& box, const face::Transform& to_page) {
    std::vector<pdf::Layer> layers;
    const auto add = [&](const face::FacePtr& face, Rect panel, std::string_view free_edges,
                         double degrees) {
        const auto past = [&](char edge) {
            return free_edges.find(edge) == std::string_view::npos ? Length() : panel_bleed;
        };
        const Rect shown{-past('l'), -past('t'), panel.width + past('l') + past('r'),
                         panel.height + past('t') + past('b')};
        layers.push_back(maker.layer(face,
                                     centred_on(face->size, panel.centre(), degrees).then(to_page),
                                     Path::rectangle(shown)));
    };
    add(faces.top, box.top, "lrb", 180);
    add(faces.bottom, box.bottom, "lrb", 0);
    add(faces.back, box.back, "l", 0);
    add(faces.left, box.left, "tb", 0);
    add(faces.front, box.front, "tb", 0);
    add(faces.right, box.right, "tbr", 0);
    return layers;
}

face::Items box_lines(const Kit& kit, const sheet::TuckBox& box) {
    const Size tab = box.glue_tab.size().turned();
    Drawing glue(kit);
    glue.fitted(plain(kit.say("GLUE")), aligned(Theme::label(Theme::muted), typeset::Align::centre),
                {3_mm, 0.8_mm, tab.width - 6_mm, tab.height - 1.6_mm - panel_bleed});
    Drawing drawing(kit);
    drawing.add(glue.take(), centred_on(tab, box.glue_tab.centre(), 90));
    for (const sheet::Segment& fold : box.folds) {
        drawing.stroke(Path::line(fold.from, fold.to), face::Colour::rgb(0xA8A8B0), 0.15_mm,
                       {1.5_mm, 1.2_mm});
    }
    drawing.cut_line(Path::polygon(box.outline));
    return drawing.take();
}

/// The boxes for cards of one size.
void add_box_pages(KitPart& part, const Kit& kit, const PrintList& entries, const BoxPlan& plan) {
    const Rect place = sheet::centred(plan.box.bounds, sheet::whole(plan.page).centre());
    const auto to_page = face::Transform::move({place.x, place.y});
    PageMaker maker(kit, entries, kit.settings.layouts.box, "the box", cards_on_a_box);
    const BoxFaces faces = panels_of(maker, kit, entries, plan.box.front.size(), plan.box.depth);
    const std::string thickness =
        decimal_text(kit, fmt::format("{:g}", kit.settings.thickness.mm()));
    const std::string cards = plan.cards == 1
                                  ? kit.say("1 card")
                                  : kit.say("{n} cards", {{"n", number_text(kit, plan.cards)}});
    for (int number = 1; number <= plan.boxes; ++number) {
        Drawing drawing(kit);
        drawing.add(box_lines(kit, plan.box), to_page);
        drawing.footer(
            {plan.page, {{.ink = place}}},
            kit.say(
                "Tuck box {n} of {most}, for {cards} of {thickness} mm · cut solid, fold dashed",
                {{"n", std::to_string(number)},
                 {"most", std::to_string(plan.boxes)},
                 {"cards", cards},
                 {"thickness", thickness}}));
        part.pages.push_back({plan.page, panel_layers(maker, faces, plan.box, to_page)});
        part.pages.back().layers.push_back({drawing.face(plan.page)});
    }
}

} // namespace

BoxFaces box_faces(const Kit& kit, const PrintList& entries, Size front, Length depth) {
    PageMaker maker(kit, entries, kit.settings.layouts.box, "the box", cards_on_a_box);
    return panels_of(maker, kit, entries, front, depth);
}

Parts tuck_box_parts(const Kit& kit, const PrintList& entries) {
    KitPart part{.advice = kit.say("Card stock: cut, fold and glue the tab.")};
    PrintList waiting = entries;
    std::erase_if(waiting,
                  [](const PrintEntry& entry) { return entry.part != ComponentPart::cards; });
    while (!waiting.empty()) {
        const Deck& first = *waiting.front().deck;
        const auto others = std::ranges::stable_partition(waiting, [&](const PrintEntry& entry) {
            return entry.deck->size == first.size || entry.deck->size == first.size.turned();
        });
        const PrintList alike(waiting.begin(), others.begin());
        waiting.erase(waiting.begin(), others.begin());
        const auto plan = plan_boxes(kit, first.size, copies_in(alike));
        if (plan) {
            add_box_pages(part, kit, alike, *plan);
            continue;
        }
        kit.diagnostics.note(Code::no_tuck_box,
                             fmt::format("a tuck box for {} of {} would not fit on the paper",
                                         counted(copies_in(alike), "card"), to_text(first.size)),
                             {}, "use a larger --paper, or write tuck_box = false under [print]");
    }
    return {std::move(part)};
}

} // namespace playproof::kit
