#include "sheet/tuck_box.hpp"

#include "base/text.hpp"
#include "kit/drawing/drawing.hpp"
#include "kit/parts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::kit {
namespace {

using face::Path;
using typeset::Align;

/// A game that needs more than this for one size of card needs a real box.
constexpr int most_boxes = 6;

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

void draw_front(Drawing& drawing, const Kit& kit, const PrintList& entries, Rect panel) {
    const Theme theme(kit.settings);
    const auto band = [&](double from, double to) {
        const Length side = panel.width * 0.08;
        return Rect{panel.x + side, panel.y + panel.height * from, panel.width - side * 2,
                    panel.height * (to - from)};
    };
    drawing.fitted(plain(kit.game_name()),
                   aligned(theme.display(panel.width / 9, theme.on_solid), Align::centre),
                   band(0.11, 0.33));
    drawing.fan(entries, 3, band(0.35, 0.85));
    const PlayerRange players = kit.game.players;
    if (players.max == 0) return;
    drawing.fitted(plain(player_range_text(players) + (players.max == 1 ? " PLAYER" : " PLAYERS")),
                   aligned(Theme::label(theme.on_solid), Align::centre), band(0.87, 0.95));
}

void draw_back(Drawing& drawing, const Kit& kit, const PrintList& entries, Rect panel) {
    const Theme theme(kit.settings);
    const Rect label = panel.grown(panel.width * -0.06);
    drawing.fill(Path::rectangle(label, 2_mm), face::white);
    typeset::RichText text{{.text = kit.game_name() + '\n', .bold = true, .colour = theme.accent}};
    const std::string about = kit.about();
    if (!about.empty()) text.push_back({.text = about + '\n'});
    std::vector<std::string> contents;
    for (const Deck& deck : kit.game.decks) {
        const int count = copies_in(entries, &deck);
        if (count > 0) contents.push_back(fmt::format("{} × {}", count, kit.deck_name(deck)));
    }
    text.push_back({.text = join(contents, "\u2028"), .bold = true});
    const Rect inner = label.grown(panel.width * -0.06);
    typeset::TextStyle style = aligned(Theme::body(8.5_pt), Align::centre);
    style.paragraph_gap = 2.5_mm;
    drawing.fitted(text, style, {inner.x, inner.y, inner.width, inner.height * 0.8});
    drawing.fitted(plain(kit.credit()), aligned(Theme::body(6_pt, Theme::muted), Align::centre),
                   {inner.x, inner.y + inner.height * 0.82, inner.width, inner.height * 0.18});
}

void draw_label(Drawing& drawing, const Kit& kit, const std::string& text, typeset::TextStyle style,
                Rect panel, int degrees) {
    const Size size = degrees % 180 == 0 ? panel.size() : panel.size().turned();
    Drawing label(kit);
    label.fitted(plain(text), aligned(std::move(style), Align::centre),
                 {3_mm, 0.8_mm, size.width - 6_mm, size.height - 1.6_mm});
    drawing.add(label.take(), centred_on(size, panel.centre(), degrees));
}

face::Items draw_box(const Kit& kit, const PrintList& entries, const sheet::TuckBox& box) {
    const Theme theme(kit.settings);
    const Path outline = Path::polygon(box.outline);
    Drawing colour(kit);
    colour.fill(Path::rectangle(face::united(box.back, box.right).grown(1.5_mm)), theme.solid);
    colour.fill(Path::rectangle(face::united(box.top, box.bottom).grown(1.5_mm)), theme.solid);
    Drawing drawing(kit);
    drawing.add(colour.take(), {}, outline);
    draw_front(drawing, kit, entries, box.front);
    draw_back(drawing, kit, entries, box.back);
    const std::string name = kit.game_name();
    const auto style = theme.display(15_pt, theme.on_solid);
    draw_label(drawing, kit, name, style, box.left, -90);
    draw_label(drawing, kit, name, style, box.right, 90);
    draw_label(drawing, kit, name, style, box.top, 180);
    draw_label(drawing, kit, kit.title(), Theme::strong(8_pt, theme.on_solid), box.bottom, 0);
    draw_label(drawing, kit, "GLUE", Theme::label(Theme::muted), box.glue_tab, 90);
    for (const sheet::Segment& fold : box.folds) {
        drawing.stroke(Path::line(fold.from, fold.to), mix(theme.solid, theme.on_solid, 0.6),
                       0.15_mm, {1.5_mm, 1.2_mm});
    }
    drawing.stroke(outline, Theme::ink, 0.2_mm);
    return drawing.take();
}

pdf::Page box_page(const Kit& kit, const PrintList& entries, const BoxPlan& plan, int number) {
    const Rect place = sheet::centred(plan.box.bounds, sheet::whole(plan.page).centre());
    Drawing drawing(kit);
    drawing.add(draw_box(kit, entries, plan.box), face::Transform::move({place.x, place.y}));
    drawing.footer({plan.page, {{.ink = place}}},
                   fmt::format("Tuck box {} of {}, for {} of {:g} mm · cut solid, fold dashed",
                               number, plan.boxes, counted(plan.cards, "card"),
                               kit.settings.thickness.mm()));
    return drawing.page(plan.page);
}

} // namespace

Parts tuck_box_parts(const Kit& kit, const PrintList& entries) {
    KitPart part{.advice = "Card stock: cut, fold and glue the tab."};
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
        for (int number = 1; plan && number <= plan->boxes; ++number) {
            part.pages.push_back(box_page(kit, alike, *plan, number));
        }
        if (plan) continue;
        kit.diagnostics.note(Code::no_tuck_box,
                             fmt::format("a tuck box for {} of {} would not fit on the paper",
                                         counted(copies_in(alike), "card"), to_text(first.size)),
                             {}, "use a larger --paper, or write tuck_box = false under [print]");
    }
    return {std::move(part)};
}

} // namespace playproof::kit
