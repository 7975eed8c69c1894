#include "base/text.hpp"
#include "kit/extras.hpp"
#include "kit/game_facts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::kit {
namespace {

using typeset::Align;

typeset::RichText bold_text(std::string text) { return {{.text = std::move(text), .bold = true}}; }

std::string provisional_text(const Deck& deck) {
    if (deck.provisional.size() > deck.field_names().size()) return "all";
    std::vector<std::string> names;
    for (const std::string& name : deck.provisional) names.push_back(replace_all(name, "_", " "));
    return join(names, ", ");
}

void add_components(Typesetter& type, const Job& job, const Prints& prints) {
    const bool any_provisional = std::ranges::any_of(
        job.game.decks, [](const Deck& deck) { return !deck.provisional.empty(); });
    Table table{{{plain("Component"), plain("Count"), plain("Size")}},
                {Align::start, Align::centre, Align::left}};
    if (any_provisional) {
        table.rows[0].push_back(plain("Provisional values"));
        table.aligns.push_back(Align::start);
    }
    for (const Deck& deck : job.game.decks) {
        int count = 0;
        for (const Print& print : prints) count += print.deck == &deck ? print.count : 0;
        if (count == 0) continue;
        const int translated = count - deck.total();
        typeset::RichText name = bold_text(job.deck_name(deck));
        if (translated > 0)
            name.push_back({.text = fmt::format(" (and {} translated)", translated)});
        table.rows.push_back({name, plain(thousands(deck.total())),
                              plain(replace_all(to_text(deck.size), " x ", " × "))});
        if (any_provisional) table.rows.back().push_back(plain(provisional_text(deck)));
    }
    if (table.rows.size() == 1) return;
    type.heading(2, plain("Parts list"));
    type.table(table);
    if (any_provisional) {
        type.paragraph(
            {{.text = "Provisional values are stand-ins, and may change after this test.",
              .italic = true}});
    }
}

void add_files(Typesetter& type, const Job& job, const std::vector<Part>& parts) {
    Table table{{{plain("File"), plain("Pages"), plain("Print"), plain("Then")}},
                {Align::left, Align::centre, Align::left, Align::left}};
    for (const Part& part : parts) {
        const bool both_sides = part.sides == sheet::Sides::duplex;
        table.rows.push_back({bold_text(part.file_name()), plain(thousands(std::ssize(part.pages))),
                              plain(both_sides ? "two-sided" : "one-sided"), plain(part.advice)});
    }
    const sheet::Settings& sheet = job.settings.sheet;
    typeset::RichText steps{{.text = "Print on " + sheet.paper.name + " at "},
                            {.text = "100% or “actual size”", .bold = true},
                            {.text = ", never “fit to page”, and check the ruler on a sheet."}};
    if (std::ranges::count(parts, sheet::Sides::duplex, &Part::sides) > 0) {
        steps.push_back({.text = " Print two-sided files with "});
        steps.push_back(
            {.text = "flip on the " + flip_names()[static_cast<std::size_t>(sheet.flip)] + " edge",
             .bold = true});
        steps.push_back({.text = "."});
    }
    type.heading(2, plain("How to print and assemble"));
    type.paragraph(steps);
    type.table(table);
}

std::string facts_of(const Job& job) {
    std::vector<std::string> facts;
    if (!job.edition().empty()) facts.push_back(job.edition());
    if (const PlayerRange players = job.game.players; players.max > 0) {
        facts.push_back(players_text(players) + (players.max == 1 ? " player" : " players"));
    }
    if (job.game.total() > 0) facts.push_back(counted(job.game.total(), "card"));
    return join(facts, "  ·  ");
}

Part set_cover(const Job& job, const Prints& prints, const std::vector<Part>& parts, Length fan) {
    Typesetter type(job, job.paper(), 1, job.language());
    const std::string facts = facts_of(job);
    type.title("PLAYTEST KIT" + (facts.empty() ? "" : "  ·  " + facts),
               plain(job.game_name(job.language())), job.about(job.language()));
    if (!prints.empty() && fan > Length()) {
        Canvas canvas(job);
        draw_fan(canvas, job, prints, 5, {{}, {}, type.width(), fan});
        type.drawing(canvas.take(), fan, 2_mm);
    }
    add_components(type, job, prints);
    add_files(type, job, parts);
    const std::string credit = job.credit(job.language());
    return type.finish(credit.empty() ? job.title() : credit);
}

Table card_list(const Job& job, const std::vector<Printed>& cards) {
    Table table{{{plain("Copies"), plain("Card"), plain("Deck")}},
                {Align::centre, Align::start, Align::start}};
    for (const Printed& card : cards) {
        const Deck* deck = job.game.deck(card.deck);
        typeset::RichText name = bold_text(card.name);
        if (slug(card.name) != card.id) name.push_back({.text = "  " + card.id});
        table.rows.push_back(
            {plain(thousands(card.count)), name, plain(deck ? job.deck_name(*deck) : card.deck)});
    }
    return table;
}

} // namespace

Part cover_part(const Job& job, const Prints& prints, const std::vector<Part>& parts) {
    // The cards give up room until all is on one page; if it never is, they keep it.
    Part part = set_cover(job, prints, parts, 62_mm);
    for (const Length fan : {52_mm, 42_mm, 32_mm, Length()}) {
        if (part.pages.size() == 1) break;
        Part tighter = set_cover(job, prints, parts, fan);
        if (tighter.pages.size() == 1) part = std::move(tighter);
    }
    part.name = "cover";
    part.title = "Cover";
    part.bookmarks.clear();
    return part;
}

Part changes_part(const Job& job, const Changes& changes) {
    Typesetter type(job, job.paper(), 1, job.language());
    type.title("CHANGES SINCE THE LAST PRINT", plain(job.game_name(job.language())), job.edition());
    if (!changes.to_take_out.empty()) {
        type.heading(2, plain("Take out of the sleeves"));
        type.table(card_list(job, changes.to_take_out));
    }
    if (!changes.to_put_in.empty()) {
        type.heading(2, plain("Put in"));
        type.table(card_list(job, changes.to_put_in));
    }
    Part part = type.finish(job.title());
    part.name = "changes";
    part.title = "Changes";
    return part;
}

} // namespace playproof::kit
