#include "kit/parts.hpp"

#include <algorithm>

namespace playproof::kit {
namespace {

void make_own_pages(const Kit& kit) {
    const PageLayouts& layouts = kit.settings.layouts;
    const SellSheet& sell_sheet = kit.settings.sell_sheet;
    const auto is_own = [&](const LayoutRef& layout) { return layout.place.source != nullptr; };
    const bool has_cover = is_own(layouts.cover) || kit.settings.art;
    const bool has_sheet =
        is_own(layouts.sell_sheet) || !sell_sheet.pitch.empty() || !sell_sheet.hooks.empty();
    const bool has_any = has_cover || has_sheet || is_own(layouts.box) ||
                         is_own(layouts.score_pad) || is_own(layouts.feedback);
    const PrintList entries = has_any ? make_print_list(kit, chosen_cards(kit, {})) : PrintList();
    // Faults in the settings and the components have their own checks.
    kit.diagnostics.all().clear();
    if (has_cover) cover_part(kit, entries, {});
    if (has_sheet) sell_sheet_parts(kit, entries);
    if (is_own(layouts.box)) tuck_box_parts(kit, entries);
    if (is_own(layouts.score_pad)) score_pad_parts(kit, entries);
    if (is_own(layouts.feedback)) feedback_parts(kit, entries);
}

/// Such a language may be there only for an aid.
bool has_pinned_cards(const Game& game, const std::string& language) {
    return std::ranges::any_of(game.decks, [&](const Deck& deck) {
        return std::ranges::count(deck.cards, language, &Card::lang) > 0;
    });
}

} // namespace

void check_own_pages(layout::Composer& composer, Diagnostics& diagnostics) {
    const Game& game = composer.game();
    Diagnostics all;
    for (const std::string& language : game.languages) {
        if (game.translation(language) && has_pinned_cards(game, language)) continue;
        Diagnostics found;
        Kit kit(composer, {}, language, found);
        kit.has_checked_cards = true;
        make_own_pages(kit);
        all.append(found);
    }
    all.drop_repeats();
    diagnostics.append(all);
}

} // namespace playproof::kit
