#include "sheet/tuck_box.hpp"

#include "base/text.hpp"
#include "kit/extras.hpp"
#include "kit/footer.hpp"
#include "kit/game_facts.hpp"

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

std::optional<BoxPlan> plan_boxes(const Job& job, Size card, int cards) {
    if (card.width > card.height) card = card.turned();
    for (int boxes = 1; boxes <= std::min(most_boxes, cards); ++boxes) {
        const int each = (cards + boxes - 1) / boxes;
        const sheet::TuckBox box = sheet::tuck_box(card, job.settings.thickness * each);
        for (const Size page : {job.paper().turned(), job.paper()}) {
            const Size room = sheet::whole(page).grown(-job.settings.sheet.margin).size();
            if (sheet::fits(box.bounds, room)) return BoxPlan{box, page, boxes, each};
        }
    }
    return std::nullopt;
}

void draw_front(Canvas& canvas, const Job& job, const Prints& prints, Rect panel) {
    const Look look(job.settings);
    const auto band = [&](double from, double to) {
        const Length side = panel.width * 0.08;
        return Rect{panel.x + side, panel.y + panel.height * from, panel.width - side * 2,
                    panel.height * (to - from)};
    };
    canvas.fitted(plain(job.game_name(job.language())),
                  aligned(look.display(panel.width / 9, look.on_solid), Align::centre),
                  band(0.11, 0.33));
    draw_fan(canvas, job, prints, 3, band(0.35, 0.85));
    const PlayerRange players = job.game.players;
    if (players.max == 0) return;
    canvas.fitted(plain(players_text(players) + (players.max == 1 ? " PLAYER" : " PLAYERS")),
                  aligned(Look::label(look.on_solid), Align::centre), band(0.87, 0.95));
}

void draw_back(Canvas& canvas, const Job& job, const Prints& prints, Rect panel) {
    const Look look(job.settings);
    const Rect sheet = panel.grown(panel.width * -0.06);
    canvas.fill(Path::rectangle(sheet, 2_mm), face::white);
    typeset::RichText text{
        {.text = job.game_name(job.language()) + '\n', .bold = true, .colour = look.accent}};
    const std::string about = job.about(job.language());
    if (!about.empty()) text.push_back({.text = about + '\n'});
    std::vector<std::string> contents;
    for (const Deck& deck : job.game.decks) {
        int count = 0;
        for (const Print& print : prints) count += print.deck == &deck ? print.count : 0;
        if (count > 0) contents.push_back(fmt::format("{} × {}", count, job.deck_name(deck)));
    }
    text.push_back({.text = join(contents, "\u2028"), .bold = true});
    const Rect inner = sheet.grown(panel.width * -0.06);
    typeset::TextStyle style = aligned(Look::body(8.5_pt), Align::centre);
    style.paragraph_gap = 2.5_mm;
    canvas.fitted(text, style, {inner.x, inner.y, inner.width, inner.height * 0.8});
    canvas.fitted(plain(job.credit(job.language())),
                  aligned(Look::body(6_pt, Look::muted), Align::centre),
                  {inner.x, inner.y + inner.height * 0.82, inner.width, inner.height * 0.18});
}

void draw_label(Canvas& canvas, const Job& job, const std::string& text, typeset::TextStyle style,
                Rect panel, int degrees) {
    const Size size = degrees % 180 == 0 ? panel.size() : panel.size().turned();
    Canvas label(job);
    label.fitted(plain(text), aligned(std::move(style), Align::centre),
                 {3_mm, 0.8_mm, size.width - 6_mm, size.height - 1.6_mm});
    canvas.add(label.take(), centred_on(size, panel.centre(), degrees));
}

face::Items draw_box(const Job& job, const Prints& prints, const sheet::TuckBox& box) {
    const Look look(job.settings);
    const Path outline = Path::polygon(box.outline);
    Canvas colour(job);
    colour.fill(Path::rectangle(face::united(box.back, box.right).grown(1.5_mm)), look.solid);
    colour.fill(Path::rectangle(face::united(box.top, box.bottom).grown(1.5_mm)), look.solid);
    Canvas canvas(job);
    canvas.add(colour.take(), {}, outline);
    draw_front(canvas, job, prints, box.front);
    draw_back(canvas, job, prints, box.back);
    const std::string name = job.game_name(job.language());
    const auto style = look.display(15_pt, look.on_solid);
    draw_label(canvas, job, name, style, box.left, -90);
    draw_label(canvas, job, name, style, box.right, 90);
    draw_label(canvas, job, name, style, box.top, 180);
    draw_label(canvas, job, job.title(), Look::strong(8_pt, look.on_solid), box.bottom, 0);
    draw_label(canvas, job, "GLUE", Look::label(Look::muted), box.glue_tab, 90);
    for (const sheet::Line& fold : box.folds) {
        canvas.stroke(Path::line(fold.from, fold.to), mix(look.solid, look.on_solid, 0.6), 0.15_mm,
                      {1.5_mm, 1.2_mm});
    }
    canvas.stroke(outline, Look::ink, 0.2_mm);
    return canvas.take();
}

pdf::Page box_page(const Job& job, const Prints& prints, const BoxPlan& plan, int number) {
    const Rect place = sheet::centred(plan.box.bounds, sheet::whole(plan.page).centre());
    Canvas canvas(job);
    canvas.add(draw_box(job, prints, plan.box), face::Transform::move({place.x, place.y}));
    if (const auto strip = sheet::footer_strip({plan.page, {{.ink = place}}})) {
        draw_footer(canvas, job, *strip,
                    fmt::format("Tuck box {} of {}, for {} of {:g} mm · cut solid, fold dashed",
                                number, plan.boxes, counted(plan.cards, "card"),
                                job.settings.thickness.mm()));
    }
    return {plan.page, {{canvas.face(plan.page)}}};
}

} // namespace

Part tuck_box_part(const Job& job, const Prints& prints) {
    Part part{.name = "tuck-box",
              .title = "Tuck box",
              .advice = "Card stock: cut, fold and glue the tab."};
    Prints waiting = prints;
    std::erase_if(waiting, [](const Print& print) { return print.tray != Tray::cards; });
    while (!waiting.empty()) {
        const Deck& first = *waiting.front().deck;
        const auto others = std::ranges::stable_partition(waiting, [&](const Print& print) {
            return print.deck->size == first.size || print.deck->size == first.size.turned();
        });
        const Prints alike(waiting.begin(), others.begin());
        waiting.erase(waiting.begin(), others.begin());
        const auto plan = plan_boxes(job, first.size, copies_in(alike));
        for (int number = 1; plan && number <= plan->boxes; ++number) {
            part.pages.push_back(box_page(job, alike, *plan, number));
        }
        if (plan) continue;
        job.diagnostics.note(Code::no_tuck_box,
                             fmt::format("a tuck box for {} of {} would not fit on the paper",
                                         counted(copies_in(alike), "card"), to_text(first.size)),
                             {}, "use a larger --paper, or write tuck_box = false under [print]");
    }
    return part;
}

} // namespace playproof::kit
