#include "kit/pages/page_names.hpp"

#include "base/text.hpp"
#include "game/pictures.hpp"
#include "kit/drawing/drawing.hpp"
#include "kit/wording.hpp"
#include "typeset/card_text.hpp"

namespace playproof::kit {
namespace {

using typeset::verbatim;

Value::List cover_cards(const Kit& kit, const PrintList& entries, std::size_t most) {
    Value::List names;
    for (const PrintEntry* entry : cover_entries(kit, entries, most))
        names.emplace_back(entry->deck->id + '/' + entry->card->id);
    return names;
}

/// One that is missing is reported where it was named, and not in each layout.
std::string usable_heading_font(const Kit& kit, const Theme& theme) {
    const bool is_missing =
        set_text(kit, plain(" "), theme.display(9_pt, Theme::ink), 9_mm).font_is_missing;
    return is_missing ? "Noto Sans Bold" : font_in(theme.heading_font, kit.language());
}

/// Likewise. The path is absolute, so that a layout in any folder can show it.
std::string usable_art(const Kit& kit) {
    if (!kit.settings.art) return "";
    const Node& art = *kit.settings.art;
    const fs::path file = picture_file(art.place, art.value.text());
    try {
        kit.composer.picture(file, art.place);
        return is_address(file.native()) ? file.string() : fs::absolute(file).string();
    } catch (const Failure& failure) {
        kit.diagnostics.add(failure.diagnostic()).not_understood = false;
        return "";
    }
}

} // namespace

Value page_names(const Kit& kit, const PrintList& entries, std::size_t most_cards) {
    const Theme theme(kit.settings);
    return Value::Map{{"game_name", verbatim(kit.game_name())},
                      {"game_credit", verbatim(kit.credit())},
                      {"about", verbatim(kit.about())},
                      {"edition", verbatim(kit.edition())},
                      {"players", players_text(kit)},
                      {"art", usable_art(kit)},
                      {"cover_cards", cover_cards(kit, entries, most_cards)},
                      {"heading_font", usable_heading_font(kit, theme)},
                      {"accent", theme.accent.to_text()},
                      {"tint", theme.tint.to_text()},
                      {"solid", theme.solid.to_text()},
                      {"on_solid", theme.on_solid.to_text()},
                      {"page", 1},
                      {"pages", 1}};
}

Value::List components_in(const Kit& kit, const PrintList& entries) {
    Value::List components;
    for (const Deck& deck : kit.game.decks) {
        const int copies = copies_in(entries, &deck);
        if (copies == 0) continue;
        components.emplace_back(
            Value::Map{{"id", deck.id},
                       {"name", verbatim(kit.deck_name(deck))},
                       {"count", number_text(kit, deck.pieces())},
                       {"copies", deck.kind == ComponentKind::die ? deck.pieces() : copies},
                       {"size", size_text(kit, deck)}});
    }
    return components;
}

} // namespace playproof::kit
