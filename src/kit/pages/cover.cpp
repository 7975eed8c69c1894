#include "base/text.hpp"
#include "game/board.hpp"
#include "kit/parts.hpp"
#include "kit/text/typesetter.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::kit {
namespace {

using typeset::Align;

typeset::RichText bold_text(std::string text) { return {{.text = std::move(text), .bold = true}}; }

std::string provisional_text(const Deck& deck) {
    if (deck.provisional.size() > all_field_names(deck).size()) return "all";
    std::vector<std::string> names;
    for (const std::string& name : deck.provisional) names.push_back(replace_all(name, "_", " "));
    return join(names, ", ");
}

std::string size_text(const Deck& deck) {
    if (deck.kind == ComponentKind::die) return counted(deck.total(), "side");
    return replace_all(to_text(deck.size), " x ", " × ");
}

void add_components(Typesetter& type, const Kit& kit, const PrintList& entries) {
    const bool any_provisional = std::ranges::any_of(
        kit.game.decks, [](const Deck& deck) { return !deck.provisional.empty(); });
    TextTable table{{{plain("Component"), plain("Count"), plain("Size")}},
                    {Align::start, Align::centre, Align::left}};
    if (any_provisional) {
        table.rows[0].push_back(plain("Provisional values"));
        table.aligns.push_back(Align::start);
    }
    for (const Deck& deck : kit.game.decks) {
        const int count = copies_in(entries, &deck);
        if (count == 0) continue;
        const int translated = deck.kind == ComponentKind::die ? 0 : count - deck.total();
        typeset::RichText name = bold_text(kit.deck_name(deck));
        if (translated > 0)
            name.push_back({.text = fmt::format(" (and {} translated)", translated)});
        table.rows.push_back({name, plain(thousands(deck.pieces())), plain(size_text(deck))});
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

void add_files(Typesetter& type, const Kit& kit, const Parts& parts) {
    TextTable table{{{plain("File"), plain("Pages"), plain("Print"), plain("Then")}},
                    {Align::left, Align::centre, Align::left, Align::left}};
    for (const KitPart& part : parts) {
        const bool both_sides = part.sides == sheet::Sides::duplex;
        table.rows.push_back({bold_text(part.file_name()), plain(thousands(std::ssize(part.pages))),
                              plain(both_sides ? "two-sided" : "one-sided"), plain(part.advice)});
    }
    const sheet::PageSetup& sheet = kit.settings.sheet;
    typeset::RichText steps{{.text = "Print on " + sheet.paper.name + " at "},
                            {.text = "100% or “actual size”", .bold = true},
                            {.text = ", never “fit to page”, and check the ruler on a sheet."}};
    if (std::ranges::count(parts, sheet::Sides::duplex, &KitPart::sides) > 0) {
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

std::string facts_of(const Kit& kit) {
    std::vector<std::string> facts;
    if (!kit.edition().empty()) facts.push_back(kit.edition());
    if (const PlayerRange players = kit.game.players; players.max > 0) {
        facts.push_back(player_range_text(players) + (players.max == 1 ? " player" : " players"));
    }
    if (kit.game.total() > 0) facts.push_back(counted(kit.game.total(), "card"));
    return join(facts, "  ·  ");
}

KitPart set_cover(const Kit& kit, const PrintList& entries, const Parts& parts, Length fan) {
    Typesetter type(kit, kit.paper(), 1, kit.language());
    const std::string facts = facts_of(kit);
    type.title("PLAYTEST KIT" + (facts.empty() ? "" : "  ·  " + facts), plain(kit.game_name()),
               kit.about());
    if (!entries.empty() && fan > Length()) {
        Drawing drawing(kit);
        drawing.fan(entries, 5, {{}, {}, type.width(), fan});
        type.add_drawing(drawing.take(), fan, 2_mm);
    }
    add_components(type, kit, entries);
    add_files(type, kit, parts);
    const std::string credit = kit.credit();
    return type.finish(credit.empty() ? kit.title() : credit);
}

TextTable card_list(const Kit& kit, const std::vector<ManifestCard>& cards) {
    TextTable table{{{plain("Copies"), plain("Card"), plain("Deck")}},
                    {Align::centre, Align::start, Align::start}};
    for (const ManifestCard& card : cards) {
        const Deck* deck = kit.game.deck(card.deck);
        typeset::RichText name = bold_text(card.name);
        if (slug(card.name) != card.id) name.push_back({.text = "  " + card.id});
        table.rows.push_back(
            {plain(thousands(card.count)), name, plain(deck ? kit.deck_name(*deck) : card.deck)});
    }
    return table;
}

} // namespace

KitPart cover_part(const Kit& kit, const PrintList& entries, const Parts& parts) {
    // The cards give up room until all is on one page; if it never is, they keep it.
    KitPart part = set_cover(kit, entries, parts, 62_mm);
    for (const Length fan : {52_mm, 42_mm, 32_mm, Length()}) {
        if (part.pages.size() == 1) break;
        KitPart tighter = set_cover(kit, entries, parts, fan);
        if (tighter.pages.size() == 1) part = std::move(tighter);
    }
    part.bookmarks.clear();
    return part;
}

KitPart changes_part(const Kit& kit, const Changes& changes) {
    Typesetter type(kit, kit.paper(), 1, kit.language());
    type.title("CHANGES SINCE THE LAST PRINT", plain(kit.game_name()), kit.edition());
    if (!changes.to_take_out.empty()) {
        type.heading(2, plain("Take out of the sleeves"));
        type.table(card_list(kit, changes.to_take_out));
    }
    if (!changes.to_put_in.empty()) {
        type.heading(2, plain("Put in"));
        type.table(card_list(kit, changes.to_put_in));
    }
    KitPart part = type.finish(kit.title());
    part.name = "changes";
    part.title = "Changes";
    return part;
}

} // namespace playproof::kit
