#include "base/text.hpp"
#include "game/board.hpp"
#include "kit/pages/layout_pages.hpp"
#include "kit/pages/page_names.hpp"
#include "kit/wording.hpp"
#include "typeset/card_text.hpp"

#include <algorithm>

namespace playproof::kit {
namespace {

std::string provisional_text(const Kit& kit, const Deck& deck) {
    if (deck.provisional.size() > all_field_names(deck).size()) return kit.say("all");
    std::vector<std::string> names;
    for (const std::string& name : deck.provisional) names.push_back(label_text(kit, name));
    return typeset::verbatim(join(names, ", "));
}

Value::List parts_list(const Kit& kit, const PrintList& entries) {
    Value::List components = components_in(kit, entries);
    for (Value& component : components) {
        const Deck& deck = *kit.game.deck(component["id"].text());
        const auto further = static_cast<int>(component["copies"].whole()) - deck.pieces();
        component.set("provisional", provisional_text(kit, deck));
        component.set("translated", further <= 0 ? ""
                                                 : kit.say("(and {n} translated)",
                                                           {{"n", number_text(kit, further)}}));
    }
    return components;
}

Value::List files_list(const Kit& kit, const Parts& parts) {
    Value::List files;
    for (const KitPart& part : parts) {
        const bool both_sides = part.sides == sheet::Sides::duplex;
        files.emplace_back(
            Value::Map{{"name", part.file_name()},
                       {"pages", number_text(kit, static_cast<int>(part.pages.size()))},
                       {"sides", both_sides ? kit.say("two-sided") : kit.say("one-sided")},
                       {"advice", part.advice}});
    }
    return files;
}

std::string printing_advice(const Kit& kit, const Parts& parts) {
    const sheet::PageSetup& sheet = kit.settings.sheet;
    std::string advice = kit.say("Print on {paper} at **100% or “actual size”**, never “fit to "
                                 "page”, and check the ruler on a sheet.",
                                 {{"paper", sheet.paper.name}});
    if (std::ranges::count(parts, sheet::Sides::duplex, &KitPart::sides) == 0) return advice;
    return advice + ' ' +
           (sheet.flip == sheet::Flip::long_edge
                ? kit.say("Print two-sided files with **flip on the long edge**.")
                : kit.say("Print two-sided files with **flip on the short edge**."));
}

std::string facts_of(const Kit& kit) {
    const int cards = kit.game.total();
    std::vector<std::string> facts{typeset::verbatim(kit.edition()), players_text(kit)};
    if (cards > 0) {
        facts.push_back(cards == 1 ? kit.say("1 card")
                                   : kit.say("{n} cards", {{"n", number_text(kit, cards)}}));
    }
    std::erase(facts, "");
    return join(facts, "  ·  ");
}

} // namespace

KitPart cover_part(const Kit& kit, const PrintList& entries, const Parts& parts) {
    report_untranslated_about(kit, kit.language());
    PageMaker cover(kit, entries, kit.settings.layouts.cover, "the cover");
    cover.set("facts", facts_of(kit));
    cover.set("printing", printing_advice(kit, parts));
    cover.set("any_provisional", std::ranges::any_of(kit.game.decks, [](const Deck& deck) {
                  return !deck.provisional.empty();
              }));
    KitPart part{.pages = cover.pages({{"components", parts_list(kit, entries)},
                                       {"files", files_list(kit, parts)}})};
    if (part.pages.size() > 1) part.sides = sheet::Sides::duplex;
    return part;
}

} // namespace playproof::kit
