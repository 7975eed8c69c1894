#include "bots/view/seat_view.hpp"

#include "script/values.hpp"
#include "table/view.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::bots {

using namespace rules;
using script::push_string;
using script::push_value;

namespace {

void push_count(lua_State* lua, std::size_t count) {
    lua_pushinteger(lua, static_cast<lua_Integer>(count));
}

void push_number(lua_State* lua, double number) {
    const bool is_whole = std::abs(number) < 1e15 && std::floor(number) == number;
    is_whole ? lua_pushinteger(lua, static_cast<lua_Integer>(number)) : lua_pushnumber(lua, number);
}

void push_counter(lua_State* lua, const MatchState& match, CounterId counter) {
    const std::int64_t value = match.table().counters[index(counter)];
    match.catalogue().counters[index(counter)].is_flag ? lua_pushboolean(lua, value != 0 ? 1 : 0)
                                                       : lua_pushinteger(lua, value);
}

/// The zones that hold its cards: itself, or its piles.
std::pair<std::size_t, std::size_t> zones_within(const Catalogue& catalogue, ZoneId zone) {
    const ZoneSpec& spec = catalogue.spec(zone);
    if (spec.kind != ZoneSpec::Kind::piles) return {index(zone), index(zone) + 1};
    const PilesSpec& piles = catalogue.piles[spec.group];
    return {index(piles.pile(0)), index(piles.pile(piles.values.size()))};
}

std::size_t cards_within(const MatchState& match, ZoneId zone) {
    std::size_t count = 0;
    for (auto [at, end] = zones_within(match.catalogue(), zone); at < end; ++at) {
        count += match.table().zones[at].cards.size();
    }
    return count;
}

} // namespace

SeatView::SeatView(const Match& match, Seat seat)
    : match_(match), catalogue_(match.catalogue()), seat_(seat), past_(match, seat),
      belongings_(static_cast<std::size_t>(match.players()) + 1), places_(catalogue_.zones.size()),
      game_options_(catalogue_.game->option_values(match.players())) {
    if (first_zone + catalogue_.zones.size() + catalogue_.cards.size() > Node::most_places) {
        throw Failure(Code::too_large, "the game has too many zones for a strategy's view",
                      catalogue_.game->place, "use fewer piles or spaces");
    }
    const auto of = [&](std::optional<Seat> owner) {
        return owner ? index(*owner) : belongings_.size() - 1;
    };
    for (std::size_t at = 0; at < catalogue_.zones.size(); ++at) {
        const ZoneSpec& spec = catalogue_.zones[at];
        zones_in_order_.push_back(id<ZoneId>(at));
        using enum ZoneSpec::Kind;
        if (spec.kind == shared || spec.kind == owned || spec.kind == piles) {
            belongings_[of(spec.owner)].zones.push_back(id<ZoneId>(at));
        }
    }
    std::ranges::stable_sort(zones_in_order_, {},
                             [&](ZoneId each) { return of(catalogue_.spec(each).owner); });
    for (std::uint32_t at = 0; at < places_.size(); ++at) places_[index(zones_in_order_[at])] = at;
    for (std::size_t at = 0; at < catalogue_.counters.size(); ++at) {
        const CounterSpec& spec = catalogue_.counters[at];
        if (spec.seen_by.has(seat))
            belongings_[of(spec.owner)].counters.push_back(id<CounterId>(at));
    }
}

void SeatView::push_question(lua_State* lua) {
    now_ = static_cast<std::uint32_t>(match_.tape().choices.size());
    past_.note();
    begin_decision(lua, now_);
    push(lua, {now_, of_decision, 0, decision}, 0, 2);
    push(lua, {now_, of_view, 0, view}, 0, 8);
}

std::string_view SeatView::label(const MatchState& match, std::size_t number) {
    constexpr std::size_t surely_whole = 1'000;
    const std::span<const OptionPart> all = match.decision().options[number];
    if (all.size() == 1 && all[0].key.empty()) {
        const auto offered = id<CardId>(all[0].id);
        std::string_view text;
        if (all[0].kind == OptionPart::Kind::text || is_pass(all)) text = all[0].text;
        if (all[0].kind == OptionPart::Kind::card && match.table().seeing(offered).has(seat_))
            text = catalogue_.face(offered).label;
        if (!text.empty() && text.size() < surely_whole) return text;
    }
    label_ = match.label(number);
    return label_;
}

// Zones on cards come after the catalogue's, and keep their own numbers.

Node SeatView::node_for(Node beside, ZoneId zone_id) const {
    const auto at = static_cast<std::uint32_t>(zone_id);
    return {beside.decision, first_zone + (at < places_.size() ? places_[at] : at), 0, zone};
}

ZoneId SeatView::zone_of(Node node) const {
    const std::size_t at = node.place - first_zone;
    return at < places_.size() ? zones_in_order_[at] : id<ZoneId>(at);
}

std::optional<CardId> SeatView::seen_card(const MatchState& match, Node node) const {
    const CardId found = node.kind == offered_card
                             ? id<CardId>(match.decision().options[node.position][0].id)
                             : match.table().zone(zone_of(node)).cards[node.position - 1];
    return match.table().seeing(found).has(seat_) ? std::optional(found) : std::nullopt;
}

Holder SeatView::holder_of(const MatchState& match, Node node) const {
    if (node.place == of_view) return {Holder::Kind::player, node.position};
    if (node.position == 0) return {Holder::Kind::zone, static_cast<std::uint32_t>(zone_of(node))};
    const CardId holder = match.table().zone(zone_of(node)).cards[node.position - 1];
    return {Holder::Kind::card, static_cast<std::uint32_t>(holder)};
}

const SpaceSpec* SeatView::space_at(ZoneId zone_id) const {
    const ZoneSpec& spec = catalogue_.spec(zone_id);
    if (spec.kind != ZoneSpec::Kind::space) return nullptr;
    return &catalogue_.maps[spec.group].spaces[spec.member];
}

// The reads that are common enough to be worth sparing a fill.

LazyTables::Found SeatView::peek(lua_State* lua, Node node, std::string_view name) {
    switch (node.kind) {
    case option: return peek_option(lua, node, name);
    case card:
    case offered_card: return peek_card(lua, node, name);
    case player: return peek_player(lua, node, name);
    case options:
    case spaces: push_list_call(lua, name); return Found::value;
    case zone: push_extra(lua, node, name); return Found::value;
    case decision:
        if (name == "options") {
            push(lua, child(node, options), match_for(node).decision().count());
            return Found::child;
        }
        if (name != "prompt") break;
        push_string(lua, match_for(node).decision().prompt);
        return Found::value;
    case view:
        if (name != "zones") break;
        push(lua, child(node, zones), 0, static_cast<int>(belongings_.back().zones.size()));
        return Found::child;
    case tokens:
        for (std::size_t token = 0; token < catalogue_.tokens.size(); ++token) {
            if (catalogue_.tokens[token]->id != name) continue;
            const MatchState match = match_for(node);
            lua_pushinteger(lua, match.table().tokens_on(token, holder_of(match, node)));
            return Found::value;
        }
        break;
    default: break;
    }
    return Found::unknown;
}

LazyTables::Found SeatView::peek_option(lua_State* lua, Node node, std::string_view name) {
    const MatchState match = match_for(node);
    if (name == "value") return push_option_value(lua, match, node) ? Found::child : Found::value;
    if (name == "label") {
        push_string(lua, label(match, node.position));
    } else if (name == "number") {
        push_count(lua, std::size_t{node.position} + 1);
    } else if (name == "pass") {
        lua_pushboolean(lua, is_pass(match.decision().options[node.position]) ? 1 : 0);
    } else {
        lua_pushnil(lua);
    }
    return Found::value;
}

LazyTables::Found SeatView::peek_card(lua_State* lua, Node node, std::string_view name) {
    if (name == "tokens" || name == "spot" || name == "carries") return Found::unknown;
    const std::optional<CardId> seen = seen_card(match_for(node), node);
    if (!seen) {
        name == "hidden" ? lua_pushboolean(lua, 1) : lua_pushnil(lua);
        return Found::value;
    }
    const CardFace& face = catalogue_.face(*seen);
    if (const Field* field = find_field(face.card->fields, name)) {
        if (field->value.is_list() || field->value.is_map()) return Found::unknown;
        push_value(lua, field->value);
    } else if (name == "id" || name == "deck") {
        push_string(lua, name == "id" ? face.card->id : face.deck->id);
    } else {
        lua_pushnil(lua);
    }
    return Found::value;
}

LazyTables::Found SeatView::peek_player(lua_State* lua, Node node, std::string_view name) {
    for (const CounterId counter : belongings_[node.position].counters) {
        if (catalogue_.counters[index(counter)].name != name) continue;
        push_counter(lua, match_for(node), counter);
        return Found::value;
    }
    return Found::unknown;
}

std::size_t SeatView::length(Node node) {
    if (node.kind == options) return match_for(node).decision().count();
    return node.kind == zone ? cards_within(match_for(node), zone_of(node)) : SIZE_MAX;
}

std::optional<bool> SeatView::has_item(Node node, std::string_view name, std::string_view text) {
    if (node.kind != options || name != "label") return std::nullopt;
    const MatchState match = match_for(node);
    for (std::size_t at = 0, count = match.decision().count(); at < count; ++at) {
        if (label(match, at) == text) return true;
    }
    return false;
}

void SeatView::push_extra(lua_State* lua, Node node, std::string_view name) {
    if (node.kind == view) return name == "teams" ? lua_newtable(lua) : lua_pushnil(lua);
    if (node.kind == player) {
        if (name != "tags" || node.position != index(seat_)) return lua_pushnil(lua);
        lua_newtable(lua);
        for (const Tag& tag : match_for(node).result().tags) {
            if (!tag.seats.has(seat_)) continue;
            push_string(lua, tag.name);
            lua_pushboolean(lua, 1);
            lua_rawset(lua, -3);
        }
        return;
    }
    const lua_CFunction call = node.kind == board
                                   ? board_call(name)
                                   : zone_call(catalogue_.spec(zone_of(node)).kind, name);
    if (call) return lua_pushcfunction(lua, call);
    if (node.kind == board) return lua_pushnil(lua);
    if (name == "tokens") return push(lua, child(node, tokens));
    const SpaceSpec* space = space_at(zone_of(node));
    push_list_call(lua, name);
    if (!space || !lua_isnil(lua, -1)) return;
    lua_pop(lua, 1);
    if (name == "fields") return push(lua, child(node, space_fields));
    if (const Field* field = find_field(*space->fields, name)) return push_value(lua, field->value);
    if (name == "id" || name == "name") return push_string(lua, space->id);
    if (name == "x" || name == "y") return push_number(lua, name == "x" ? space->x : space->y);
    lua_pushnil(lua);
}

// Filling.

void SeatView::fill(lua_State* lua, Node node, bool has_child) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    if (node.kind == space_fields) return set_fields(lua, *space_at(zone_of(node))->fields);
    if (node.kind >= boards) return fill_boards(lua, node);
    const MatchState match = match_for(node);
    switch (node.kind) {
    case view: return fill_view(lua, match, node, has_child);
    case player: return fill_player(lua, match, node);
    case zones: return set_zones(lua, match, node, belongings_.size() - 1);
    case zone: return fill_zone(lua, match, node);
    case card: return fill_card(lua, match, node);
    case counters: return set_counters(lua, match, belongings_.size() - 1);
    case teams: return fill_teams(lua, match, node);
    case dice: return fill_dice(lua, match);
    case tokens:
        for (std::size_t token = 0; token < catalogue_.tokens.size(); ++token) {
            lua_pushinteger(lua, match.table().tokens_on(token, holder_of(match, node)));
            set(lua, catalogue_.tokens[token]->id.c_str());
        }
        return;
    case game_options:
        for (const Value::Entry& entry : game_options_.map()) {
            push_value(lua, entry.value);
            set(lua, entry.key.c_str());
        }
        return;
    default: return fill_decision(lua, match, node, has_child);
    }
}

void SeatView::fill_decision(lua_State* lua, const MatchState& match, Node node, bool has_child) {
    const auto set_as_peeked = [&](const char* name) {
        peek(lua, node, name);
        set(lua, name);
    };
    if (node.kind == decision) {
        set_as_peeked("prompt");
        if (!has_child) set_as_peeked("options");
    } else if (node.kind == options) {
        for (std::size_t at = 0, count = match.decision().count(); at < count; ++at) {
            push(lua, child(node, option, at));
            lua_rawseti(lua, -2, static_cast<lua_Integer>(at) + 1);
        }
        give_list_calls(lua);
    } else if (node.kind == option) {
        for (const char* name : {"number", "label", "pass"}) set_as_peeked(name);
        if (!has_child) set_as_peeked("value");
    } else if (node.kind == offered_card) {
        set_face(lua, seen_card(match, node));
    } else {
        int numbered = 0;
        for (const OptionPart& part : match.decision().options[node.position]) {
            push_part(lua, match, node, part);
            label_ = part.key.empty() ? std::to_string(++numbered) : std::string(part.key);
            set(lua, label_.c_str());
        }
    }
}

void SeatView::fill_view(lua_State* lua, const MatchState& match, Node node, bool has_child) {
    push_list(lua, static_cast<std::size_t>(match.players()));
    for (int seat = 0; seat < match.players(); ++seat) {
        push_player(lua, match, node, seat);
        lua_rawseti(lua, -2, seat + 1);
    }
    lua_rawgeti(lua, -1, static_cast<lua_Integer>(index(seat_)) + 1);
    lua_setfield(lua, -3, "me");
    set(lua, "players");
    lua_pushinteger(lua, match.result().rounds);
    set(lua, "round");
    const auto add = [&](const char* name, Kind kind) {
        push(lua, child(node, kind));
        set(lua, name);
    };
    if (!has_child) {
        peek(lua, node, "zones");
        set(lua, "zones");
    }
    add("options", game_options);
    if (!catalogue_.counters.empty()) add("counters", counters);
    // Even that a team has been formed may be a secret. Until one is known, `teams` is an extra.
    const auto is_known = [&](const Team& team) { return !team.known_to(seat_).empty(); };
    std::ranges::any_of(match.result().teams, is_known) ? add("teams", teams) : give_extras(lua);
    if (!catalogue_.dice.empty()) add("dice", dice);
    if (!catalogue_.maps.empty()) add("boards", boards);
}

void SeatView::fill_player(lua_State* lua, const MatchState& match, Node node) {
    const auto seat = id<Seat>(node.position);
    push_count(lua, index(seat) + 1);
    set(lua, "seat");
    push(lua, child(node, tokens, index(seat)));
    set(lua, "tokens");
    if (const Team* team = match.result().team_of(seat); team && team->known_to(seat_).has(seat)) {
        push_string(lua, team->name);
        set(lua, "team");
    }
    set_zones(lua, match, node, index(seat));
    set_counters(lua, match, index(seat));
    // Not among its keys, since a strategy may take all of those for zones but `seat` and `tokens`.
    if (seat == seat_) give_extras(lua);
}

void SeatView::fill_zone(lua_State* lua, const MatchState& match, Node node) {
    lua_Integer count = 0;
    for (auto [at, end] = zones_within(catalogue_, zone_of(node)); at < end; ++at) {
        const Node holder = node_for(node, id<ZoneId>(at));
        for (std::size_t position = 1; position <= match.table().zones[at].cards.size();
             ++position) {
            push(lua, child(holder, card, position));
            lua_rawseti(lua, -2, ++count);
        }
    }
    give_extras(lua);
}

void SeatView::fill_card(lua_State* lua, const MatchState& match, Node node) {
    const CardState& state = match.table().cards[holder_of(match, node).id];
    set_face(lua, seen_card(match, node));
    if (!catalogue_.tokens.empty()) {
        push(lua, child(node, tokens, node.position));
        set(lua, "tokens");
    }
    if (state.spot.width > 0) {
        lua_createtable(lua, 0, 2);
        lua_pushinteger(lua, state.spot.x);
        set(lua, "x");
        lua_pushinteger(lua, state.spot.y);
        set(lua, "y");
        set(lua, "spot");
    }
    if (state.carries && !match.table().zone(*state.carries).cards.empty()) {
        push_zone(lua, match, node, *state.carries);
        set(lua, "carries");
    }
}

void SeatView::fill_teams(lua_State* lua, const MatchState& match, Node node) {
    for (const Team& team : match.result().teams) {
        const Seats known = team.known_to(seat_);
        if (known.empty()) continue;
        push_list(lua, 0);
        for (int seat = 0, count = 0; seat < match.players(); ++seat) {
            if (!known.has(id<Seat>(seat))) continue;
            push_player(lua, match, node, seat);
            lua_rawseti(lua, -2, ++count);
        }
        label_ = team.name;
        set(lua, label_.c_str());
    }
}

void SeatView::fill_dice(lua_State* lua, const MatchState& match) {
    for (std::size_t die = 0; die < catalogue_.dice.size(); ++die) {
        const Roll& roll = match.table().rolls[die];
        push_list(lua, roll.faces.size());
        lua_Integer count = 0;
        for (const std::uint32_t face : roll.faces) {
            lua_newtable(lua);
            roll.seen_by.has(seat_) ? set_fields(lua, *catalogue_.die_faces[face].fields)
                                    : set_face(lua, std::nullopt);
            lua_rawseti(lua, -2, ++count);
        }
        set(lua, catalogue_.dice[die].id.c_str());
    }
}

void SeatView::fill_boards(lua_State* lua, Node node) {
    if (node.kind == boards) {
        for (std::size_t map = 0; map < catalogue_.maps.size(); ++map) {
            push(lua, child(node, board, map));
            set(lua, catalogue_.maps[map].board->id.c_str());
        }
        return;
    }
    const MapSpec& map = catalogue_.maps[node.position];
    if (node.kind == board) {
        push(lua, child(node, spaces, node.position), map.spaces.size());
        set(lua, "spaces");
        return give_extras(lua);
    }
    for (std::size_t space = 0; space < map.spaces.size(); ++space) {
        push_shared(lua, node_for(node, map.zone(space)));
        lua_rawseti(lua, -2, static_cast<lua_Integer>(space) + 1);
    }
    give_list_calls(lua);
}

void SeatView::set_fields(lua_State* lua, const Fields& fields) const {
    for (const Field& field : fields) {
        push_value(lua, field.value);
        set(lua, field.name.c_str());
    }
}

void SeatView::set_face(lua_State* lua, std::optional<CardId> seen) const {
    if (!seen) {
        lua_pushboolean(lua, 1);
        return set(lua, "hidden");
    }
    const CardFace& face = catalogue_.face(*seen);
    push_string(lua, face.card->id);
    set(lua, "id");
    push_string(lua, face.deck->id);
    set(lua, "deck");
    set_fields(lua, face.card->fields);
}

void SeatView::set_zones(lua_State* lua, const MatchState& match, Node node, std::size_t owner) {
    for (const ZoneId each : belongings_[owner].zones) {
        push_zone(lua, match, node, each);
        set(lua, catalogue_.zones[index(each)].name.c_str());
    }
}

void SeatView::set_counters(lua_State* lua, const MatchState& match, std::size_t owner) const {
    for (const CounterId counter : belongings_[owner].counters) {
        push_counter(lua, match, counter);
        set(lua, catalogue_.counters[index(counter)].name.c_str());
    }
}

void SeatView::push_zone(lua_State* lua, const MatchState& match, Node beside, ZoneId zone_id) {
    // With exactly the room that it needs, which decides what `#` gives once it has gaps.
    push(lua, node_for(beside, zone_id), match.table().zone(zone_id).cards.size());
}

void SeatView::push_player(lua_State* lua, const MatchState& match, Node beside, int seat) {
    const Node node{beside.decision, of_view, static_cast<std::uint32_t>(seat), player};
    if (!match.result().teams.empty()) return push_shared(lua, node);
    const Belongings& own = belongings_[node.position];
    const auto names = static_cast<int>(own.zones.size() + own.counters.size()) + 2;
    push(lua, node, 0, id<Seat>(seat) == seat_ ? names : 0);
}

void SeatView::push_part(lua_State* lua, const MatchState& match, Node node,
                         const OptionPart& part) {
    switch (part.kind) {
    case OptionPart::Kind::card: {
        const auto offered = id<CardId>(part.id);
        lua_createtable(lua, 0, 8);
        return set_face(lua, match.table().seeing(offered).has(seat_) ? std::optional(offered)
                                                                      : std::nullopt);
    }
    case OptionPart::Kind::player:
        lua_createtable(lua, 0, 1);
        push_count(lua, std::size_t{part.id} + 1);
        return set(lua, "seat");
    case OptionPart::Kind::zone:
        if (space_at(id<ZoneId>(part.id)))
            return push_shared(lua, node_for(node, id<ZoneId>(part.id)));
        label_ = zone_label(match, id<ZoneId>(part.id), seat_);
        return push_string(lua, label_);
    case OptionPart::Kind::face:
        lua_newtable(lua);
        return set_fields(lua, *catalogue_.die_faces[part.id].fields);
    case OptionPart::Kind::text: return push_string(lua, part.text);
    case OptionPart::Kind::flag: return lua_pushboolean(lua, part.id != 0 ? 1 : 0);
    case OptionPart::Kind::stop: return lua_pushnil(lua);
    case OptionPart::Kind::number: return push_number(lua, part.number);
    }
}

bool SeatView::push_option_value(lua_State* lua, const MatchState& match, Node node) {
    const std::span<const OptionPart> all = match.decision().options[node.position];
    if (all.size() != 1 || !all[0].key.empty()) {
        push(lua, child(node, parts, node.position));
    } else if (all[0].kind == OptionPart::Kind::card) {
        push(lua, child(node, offered_card, node.position));
    } else {
        push_part(lua, match, node, all[0]);
    }
    return lua_istable(lua, -1);
}

} // namespace playproof::bots
