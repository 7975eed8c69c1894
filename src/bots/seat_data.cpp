#include "bots/seat_data.hpp"

#include "table/view.hpp"

#include <cmath>

namespace playproof::bots {

using namespace rules;

namespace {

Value token_data(const Match& match, const std::vector<TokenView>& piles) {
    Value tokens = Value::Map{};
    for (const Deck* token : match.catalogue().tokens) tokens.set(token->id, 0);
    for (const TokenView& pile : piles) tokens.set(pile.token->id, pile.count);
    return tokens;
}

Value face_data(const Match& match, std::optional<CardId> card) {
    if (!card) return Value::Map{{"hidden", true}};
    const CardFace& face = match.catalogue().face(*card);
    Value data = Value::Map{{"id", face.card->id}, {"deck", face.deck->id}};
    for (const Field& field : face.card->fields) data.set(field.name, field.value);
    return data;
}

Value zone_data(const Match& match, const View& view, const ZoneView& zone, int depth = 0) {
    constexpr int deepest_stack = 4;
    Value cards = Value::List{};
    for (const CardView& card : zone.cards) {
        const std::pair place(zone.id, cards.list().size());
        Value data = face_data(match, card.card);
        if (!match.catalogue().tokens.empty()) data.set("tokens", token_data(match, card.tokens));
        if (card.spot.width > 0)
            data.set("spot", Value::Map{{"x", card.spot.x}, {"y", card.spot.y}});
        for (std::size_t other = match.catalogue().zones.size(); other < view.zones.size();
             ++other) {
            const ZoneView& carried = view.zones[other];
            if (carried.lies_on != place || carried.cards.empty() || depth == deepest_stack)
                continue;
            data.set("carries", zone_data(match, view, carried, depth + 1));
        }
        cards.push(std::move(data));
    }
    return cards;
}

Value part_data(const Match& match, const OptionPart& part) {
    const Seat seat = match.decision().seat;
    switch (part.kind) {
    case OptionPart::Kind::card: {
        const auto card = id<CardId>(part.id);
        return face_data(match,
                         match.table().seeing(card).has(seat) ? std::optional(card) : std::nullopt);
    }
    case OptionPart::Kind::player: return Value::Map{{"seat", part.id + 1}};
    case OptionPart::Kind::zone: return zone_label(match, id<ZoneId>(part.id), seat);
    case OptionPart::Kind::text: return part.text;
    case OptionPart::Kind::flag: return part.id != 0;
    case OptionPart::Kind::stop: return {};
    case OptionPart::Kind::number: break;
    }
    const bool is_whole = std::abs(part.number) < 1e15 && std::floor(part.number) == part.number;
    return is_whole ? Value(static_cast<std::int64_t>(part.number)) : Value(part.number);
}

Value option_data(const Match& match, std::span<const OptionPart> parts) {
    if (parts.size() == 1 && parts[0].key.empty()) return part_data(match, parts[0]);
    Value data = Value::Map{};
    int numbered = 0;
    for (const OptionPart& part : parts) {
        data.set(part.key.empty() ? std::to_string(++numbered) : part.key, part_data(match, part));
    }
    return data;
}

constexpr script::Declaration strategy_rows[] = {
    {"choose(decision: SeenDecision, view: SeenTable): SeenOption|integer|string|nil",
     "A strategy defines this. It returns an option, its number or its label; nil picks at "
     "random."},
    {"SeenDecision.prompt: string", "The text that the rules ask with."},
    {"SeenDecision.options: SeenOption[]", "A list of the options."},
    {"SeenOption.number: integer", "Its place in that list, from 1."},
    {"SeenOption.label: string", "Its label, as a replay shows it."},
    {"SeenOption.value: any", "The card, number, text or table of those; nil for a pass."},
    {"SeenOption.pass: boolean?", "True for \"pass\" and \"done\"."},
    {"SeenTable.me: SeenPlayer", "The player who decides."},
    {"SeenTable.players: SeenPlayer[]", "Every player, by seat."},
    {"SeenTable.zones: table<string, SeenCard[]>",
     "The shared zones, by name. Each is a plain list of cards, the bottom one first."},
    {"SeenTable.options: table<string, any>", "The game's options."},
    {"SeenTable.round: integer", "The number of this round."},
    {"SeenPlayer.seat: integer", "The seat, from 1."},
    {"SeenPlayer.tokens: table<string, integer>", "How many tokens they hold, by id."},
    {"SeenPlayer.[string]: SeenCard[]", "One of their zones."},
    {"SeenCard.hidden?: boolean",
     "True if the seat cannot see it. Then it has no `id`, `deck` or fields."},
    {"SeenCard.id?: string", "The card's id."},
    {"SeenCard.deck?: string", "Its component's id."},
    {"SeenCard.[string]: any", "A printed field."},
    {"SeenCard.tokens?: table<string, integer>",
     "How many tokens lie on it, by id, if the game has any."},
    {"SeenCard.spot?: Spot", "Its `x` and `y`, in a grid."},
    {"SeenCard.carries?: SeenCard[]", "The cards that lie on it, if any do."},
};

} // namespace

script::Topic strategy_topic() { return {"strategy", strategy_rows}; }

Value decision_data(const Match& match) {
    const Decision& decision = match.decision();
    Value options = Value::List{};
    for (std::size_t option = 0; option < decision.count(); ++option) {
        const std::span<const OptionPart> parts = decision.options[option];
        options.push(
            Value::Map{{"number", option + 1},
                       {"label", match.label(option)},
                       {"value", option_data(match, parts)},
                       {"pass", parts.size() == 1 && parts[0].kind == OptionPart::Kind::stop}});
    }
    return Value::Map{{"prompt", decision.prompt}, {"options", std::move(options)}};
}

Value view_data(const Match& match, Seat seat) {
    const View view = view_of(match, seat);
    Value::List players;
    for (const std::vector<TokenView>& tokens : view.seat_tokens) {
        players.emplace_back(
            Value::Map{{"seat", players.size() + 1}, {"tokens", token_data(match, tokens)}});
    }
    Value zones = Value::Map{};
    for (const ZoneView& zone : view.zones) {
        if (zone.spec->kind == ZoneSpec::Kind::box || zone.lies_on) continue;
        Value& owner = zone.spec->owner ? players[index(*zone.spec->owner)] : zones;
        owner.set(zone.spec->name, zone_data(match, view, zone));
    }
    return Value::Map{{"players", std::move(players)},
                      {"zones", std::move(zones)},
                      {"options", match.catalogue().game->option_values(match.players())},
                      {"round", match.result().rounds}};
}

} // namespace playproof::bots
