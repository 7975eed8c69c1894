#include "base/name_index.hpp"
#include "base/text.hpp"
#include "rules/binding/arguments.hpp"
#include "rules/binding/moving.hpp"

#include <algorithm>

namespace playproof::rules {
namespace {

int game_zone_of(lua_State* lua) {
    const Engine& engine = game_of(lua, "zone_of");
    const ZoneId zone = engine.table().zone_of(card_at(lua, 2, "zone_of"));
    engine.objects().push(lua, engine.catalogue().whole_of(zone));
    return 1;
}

int game_zone_on(lua_State* lua) {
    Engine& engine = game_of(lua, "zone_on");
    engine.objects().push(lua, engine.zone_on(card_at(lua, 2, "zone_on")));
    return 1;
}

int game_deck_of(lua_State* lua) {
    const Engine& engine = game_of(lua, "deck_of");
    script::push_string(lua, engine.catalogue().face(card_at(lua, 2, "deck_of")).deck->id);
    return 1;
}

int game_keyword(lua_State* lua) {
    const Engine& engine = game_of(lua, "keyword");
    const Card& card = *engine.catalogue().face(card_at(lua, 2, "keyword")).card;
    const std::string_view name = text_at(lua, 3, "keyword", "a keyword's name");
    const std::string_view field = lua_isnone(lua, 4) ? "" : text_at(lua, 4, "keyword", "a field");
    const std::vector<Keyword>& all = engine.catalogue().game->vocabulary.keywords;
    const auto wanted = std::ranges::find(all, name, &Keyword::name);
    if (wanted == all.end()) {
        script::fail("the game has no keyword \"" + std::string(name) + '"',
                     all.empty() ? "add [keywords." + std::string(name) + "] to the game file"
                                 : suggest(name, names_of(all, &Keyword::name)));
    }
    Value found = keyword_in(card, field.empty() ? "keywords" : field, all, *wanted);
    if (found.is_nothing() && field.empty()) found = keyword_in(card, "text", all, *wanted);
    // None of these pushes can raise an error, which would pass over the destructor.
    found.is_whole()  ? lua_pushinteger(lua, found.whole())
    : found.is_flag() ? lua_pushboolean(lua, 1)
                      : lua_pushnil(lua);
    return 1;
}

int game_show(lua_State* lua) {
    Engine& engine = game_of(lua, "show");
    const Seats seats = lua_isnone(lua, 3) ? Seats::everyone() : viewers_at(lua, 3, "show");
    for (const CardId card : cards_at(lua, 2, "show")) engine.show(card, seats);
    return 0;
}

int game_to_box(lua_State* lua) {
    Engine& engine = game_of(lua, "to_box");
    const int base = lua_gettop(lua);
    for (const CardId card : cards_at(lua, 2, "to_box")) {
        move_and_note(lua, engine, card, id<ZoneId>(engine.catalogue().face(card).component));
    }
    return call_when_emptied(lua, LUA_OK, base);
}

constexpr Declaration card_rows[] = {
    {"@class Card", "One printed copy."},
    {"@alias Cards Card|Card[]|List|Zone"},
    {"Card.id: string", "The card's id, which its copies share."},
    {"Card.[string]: any", "A printed field, read-only. One that only other cards have is nil."},
    {"Game.box: table<string, Zone>", "By a component's id, the zone in which its cards start. "
                                      "`game.box.event_cards` also finds `event-cards`."},
    {"Game:zone_of(card: Card): Zone", binding<game_zone_of>, "The zone that holds the card."},
    {"Game:zone_on(card: Card): Zone", binding<game_zone_on>,
     "A face-up zone that lies on the card, and goes where it goes."},
    {"Game:deck_of(card: Card): string", binding<game_deck_of>, "The id of the card's component."},
    {"Game:keyword(card: Card, name: string, field?: string): integer|boolean|nil",
     binding<game_keyword>,
     "If the card [has that keyword](card-text.md#keywords), its number or else `true`. It reads "
     "the fields `keywords` and `text`, or the one that you name."},
    {"Game:show(cards: Cards, to?: Viewers)", binding<game_show>,
     "Lets a player or a list of players (by default everyone) see cards, until these move or are "
     "shuffled."},
    {"Game:to_box(cards: Cards)", binding<game_to_box>, "Puts cards back in the box."},
};

} // namespace

Topic card_topic() { return {"cards", card_rows}; }

} // namespace playproof::rules
