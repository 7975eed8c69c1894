#include "app/pull/addresses.hpp"

#include "base/files/output_record.hpp"
#include "base/text.hpp"
#include "game/pictures.hpp"
#include "layout/composer.hpp"
#include "spreadsheet/lists/lists.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace playproof::app {
namespace {

/// A game from a stranger must not make pull write anywhere else, or anything but a table.
bool may_be_written(const fs::path& name, const Node& source, Diagnostics& diagnostics) {
    const bool is_table = spreadsheet::has_list_ending(name) || spreadsheet::is_table_file(name);
    const bool is_hidden = std::ranges::any_of(
        name, [](const fs::path& step) { return step.native().starts_with('.'); });
    const bool is_game = name == source.place.source->path().filename();
    if (is_table && is_plain_name(name) && !is_hidden && !is_game) return true;
    diagnostics.refuse(Code::bad_value,
                       fmt::format("pull will not write \"{}\"", source.value.text()), source.place,
                       "name a table inside the game's folder, as in source = \"cards.xlsx\"");
    return false;
}

std::optional<Wanted> wanted_source(const Node& component, Diagnostics& diagnostics) {
    const Node* source = component.find("source");
    const Node* url = component.find("url");
    if (!source || !url || !source->value.is_text() || !url->value.is_text()) return std::nullopt;
    const std::string address(trim(url->value.text()));
    if (!is_address(address)) {
        diagnostics.refuse(Code::bad_value, "this url does not start with https:// or http://",
                           url->place, "copy the whole link from your browser");
        return std::nullopt;
    }
    const fs::path name = fs::path(replace_all(source->value.text(), "\\", "/")).lexically_normal();
    if (!may_be_written(name, *source, diagnostics)) return std::nullopt;
    return Wanted{address, name, url->place};
}

std::vector<fs::path> files_shown_by(const Game& game) {
    layout::Composer composer(game);
    for (const Deck& deck : game.decks) {
        for (const Card& card : deck.cards) {
            for (const layout::Side side : {layout::Side::front, layout::Side::back})
                composer.face({&deck, &card, side});
        }
    }
    return composer.files();
}

} // namespace

std::vector<Wanted> wanted_sources(const Node& game_file, Diagnostics& diagnostics) {
    std::vector<Wanted> wanted;
    for (const Node& components : game_file.children) {
        if (!components.is_list()) continue;
        for (const Node& component : components.children) {
            if (auto source = wanted_source(component, diagnostics))
                wanted.push_back(std::move(*source));
        }
    }
    return wanted;
}

std::vector<Wanted> wanted_pictures(const Game& game) {
    std::vector<Wanted> wanted;
    std::map<std::string, Place> places;
    std::set<std::string> taken;
    const auto add = [&](const std::string& address) {
        if (!taken.insert(address).second) return;
        const auto typed = places.try_emplace(address, game.place).first;
        wanted.push_back({address, pulled_picture(address), typed->second});
    };
    const auto look_at = [&](std::string_view text, const Place& place, bool is_picture) {
        if (!is_address(text)) return;
        places.try_emplace(std::string(text), place);
        if (is_picture) add(std::string(text));
    };
    for (const Deck& deck : (game.written ? *game.written : game).decks) {
        for (const Card& card : deck.cards) {
            for (const Field& field : card.fields)
                look_at(trim(field.text()), field.place, shows_picture(field));
            look_at(card.layout.name, card.layout.place, true);
            if (card.back) look_at(card.back->name, card.back->place, true);
        }
    }
    for (const fs::path& file : files_shown_by(game)) {
        if (is_address(file.native())) add(file.native());
    }
    return wanted;
}

} // namespace playproof::app
