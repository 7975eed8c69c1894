#include "serve/table_scene.hpp"

#include "play/interactive_game.hpp"
#include "play/option_copies.hpp"
#include "playtest/fault_findings.hpp"
#include "serve/map_scene.hpp"
#include "serve/page_findings.hpp"
#include "table/view.hpp"

#include <algorithm>

namespace playproof::serve {
namespace {

constexpr std::size_t most_log_lines = 400;

Value seat_number(std::optional<table::Seat> seat) {
    return seat ? table::index(*seat) + 1 : Value();
}

const char* zone_kind(table::ZoneSpec::Kind kind) {
    switch (kind) {
    case table::ZoneSpec::Kind::piles: return "piles";
    case table::ZoneSpec::Kind::pile: return "pile";
    case table::ZoneSpec::Kind::space: return "space";
    default: return "zone";
    }
}

class ScenePainter {
public:
    ScenePainter(Preview& preview, const rules::Match& match, const Viewer& viewer)
        : preview_(preview), match_(match), onlooker_(viewer),
          view_(table::view_of(match, viewer.seat)) {}

    Value zones() {
        Value zones = Value::List{};
        for (const table::ZoneView& zone : view_.zones) {
            const bool is_bare_space = zone.spec->kind == table::ZoneSpec::Kind::space &&
                                       zone.cards.empty() && zone.tokens.empty();
            if (zone.spec->kind != table::ZoneSpec::Kind::box && zone.is_laid_out &&
                !is_bare_space) {
                zones.push(zone_entry(zone));
            }
        }
        return zones;
    }

    Value seats(const std::vector<std::string>& players) {
        Value seats = Value::List{};
        for (std::size_t seat = 0; seat < players.size(); ++seat) {
            const auto own = table::id<table::Seat>(seat);
            const auto team = std::ranges::find_if(
                view_.teams, [&](const table::TeamView& known) { return known.seats.has(own); });
            const play::Scores& scores = onlooker_.scores;
            seats.push(Value::Map{
                {"player", players[seat]},
                {"tokens", tokens(view_.seat_tokens[seat])},
                {"counters", counters(own)},
                {"team", team == view_.teams.end() ? Value() : Value(team->name)},
                {"score", seat < scores.size() && scores[seat] ? Value(*scores[seat]) : Value()}});
        }
        return seats;
    }

    Value counters(std::optional<table::Seat> owner) const {
        Value counters = Value::List{};
        for (const auto& [spec, value] : view_.counters) {
            if (spec->owner != owner) continue;
            const Value shown = !value          ? Value()
                                : spec->is_flag ? Value(*value != 0)
                                                : Value(*value);
            counters.push(
                Value::Map{{"name", spec->name},
                           {"value", shown},
                           {"max", spec->max && !spec->is_flag ? Value(*spec->max) : Value()},
                           {"off_the_track", value && !spec->holds(*value)}});
        }
        return counters;
    }

    Value dice() {
        Value dice = Value::List{};
        for (const table::RollView& roll : view_.rolls) {
            Value faces = Value::List{};
            for (const table::DieFace* face : roll.faces) {
                faces.push(
                    face ? Value::Map{{"label", face->label}, {"picture", face_picture(*face)}}
                         : Value());
            }
            dice.push(Value::Map{{"name", roll.die->name}, {"faces", faces}});
        }
        return dice;
    }

    Value decision() {
        if (match_.over()) return {};
        const table::Decision& decision = match_.decision();
        if (onlooker_.seat.value_or(decision.seat) != decision.seat) return {};
        Value options = Value::List{};
        const play::OptionCopies copies(match_, view_);
        for (std::size_t option = 0; option < decision.count(); ++option) {
            const std::span<const table::OptionPart> parts = decision.options[option];
            options.push(option_entry(parts, copies.others(parts)));
        }
        return Value::Map{{"prompt", decision.prompt}, {"options", options}};
    }

private:
    Value picture(const Deck& deck, const Card& card, layout::Side side) {
        const auto [known, added] = pictures_.try_emplace({&card, side});
        if (added) known->second = preview_.picture(deck, card, side, onlooker_.language);
        return known->second;
    }

    Value front(table::CardId card) {
        const table::CardFace& face = match_.catalogue().face(card);
        return picture(*face.deck, *face.card, layout::Side::front);
    }

    Value face_picture(const table::DieFace& face) {
        const table::Catalogue& catalogue = match_.catalogue();
        return picture(*catalogue.game->deck(catalogue.dice[face.die].id), *face.card,
                       layout::Side::front);
    }

    Value back(const Deck& deck, const Card& card) {
        return picture(deck, card, layout::Side::back);
    }

    /// The back that all of a zone's cards share. Nothing if they differ, or if it belongs to one
    /// design alone and so would say which card it is.
    Value back_in(table::ZoneId zone) {
        const auto [known, added] = backs_.try_emplace(zone);
        if (!added) return known->second;
        const auto& cards = match_.table().zone(zone).cards;
        const table::CardFace& first = match_.catalogue().face(cards.front());
        const Value shared = back(*first.deck, *first.card);
        const auto has_it = [&](const table::CardFace& face) {
            return back(*face.deck, *face.card) == shared;
        };
        const auto card_has_it = [&](table::CardId card) {
            return has_it(match_.catalogue().face(card));
        };
        if (std::ranges::all_of(cards, card_has_it) &&
            std::ranges::count_if(match_.catalogue().faces, has_it) > 1) {
            known->second = shared;
        }
        return known->second;
    }

    Value tokens(const std::vector<table::TokenView>& piles) {
        Value tokens = Value::List{};
        for (const auto& [token, count] : piles) {
            const Value face = token->cards.empty()
                                   ? Value()
                                   : picture(*token, token->cards.front(), layout::Side::front);
            tokens.push(Value::Map{{"name", token->name}, {"count", count}, {"picture", face}});
        }
        return tokens;
    }

    Value card_entry(table::ZoneId zone, const table::CardView& seen) {
        const table::Spot& spot = seen.spot;
        return Value::Map{
            {"title", seen.card ? match_.catalogue().face(*seen.card).label : Value()},
            {"picture", seen.card ? front(*seen.card) : back_in(zone)},
            {"spot",
             spot.width > 0 ? Value::List{spot.x, spot.y, spot.width, spot.height} : Value()},
            {"tokens", tokens(seen.tokens)}};
    }

    Value zone_entry(const table::ZoneView& zone) {
        const table::ZoneSpec& spec = *zone.spec;
        Value cards = Value::List{};
        for (const table::CardView& card : zone.cards) cards.push(card_entry(zone.id, card));
        const auto& host = zone.lies_on;
        const bool is_pile = spec.kind == table::ZoneSpec::Kind::pile;
        const table::PilesSpec* piles = is_pile ? &match_.catalogue().piles[spec.group] : nullptr;
        return Value::Map{
            {"id", table::index(zone.id)},
            {"name", piles ? piles->values[spec.member].to_text() : spec.name},
            {"kind", zone_kind(spec.kind)},
            {"pile_of", piles ? Value(table::index(piles->zone)) : Value()},
            {"owner", seat_number(spec.owner)},
            {"private", spec.seen_by == table::Visibility::owner},
            {"grid", spec.columns > 0 ? Value::List{spec.columns, spec.rows} : Value()},
            {"lies_on", host ? Value::List{table::index(host->first), host->second} : Value()},
            {"cards", cards},
            {"tokens", tokens(zone.tokens)}};
    }

    Value option_entry(std::span<const table::OptionPart> parts,
                       std::span<const std::size_t> copies) {
        Value places = Value::List{};
        Value zones = Value::List{};
        Value pictures = Value::List{};
        for (const table::OptionPart& part : parts) {
            if (part.kind == table::OptionPart::Kind::zone) zones.push(part.id);
            if (part.kind == table::OptionPart::Kind::face) {
                pictures.push(face_picture(match_.catalogue().die_faces[part.id]));
            }
            if (part.kind != table::OptionPart::Kind::card) continue;
            const auto card = table::id<table::CardId>(part.id);
            const std::size_t zone = table::index(match_.table().zone_of(card));
            const auto& seen = view_.zones[zone].cards;
            const auto found = std::ranges::find(seen, std::optional(card), &table::CardView::card);
            if (found == seen.end()) continue;
            places.push(Value::List{zone, found - seen.begin()});
            for (const std::size_t position : copies) places.push(Value::List{zone, position});
            pictures.push(front(card));
        }
        return Value::Map{{"label", table::option_label(match_, parts, onlooker_.seat)},
                          {"cards", places},
                          {"zones", zones},
                          {"copies", copies.size() + 1},
                          {"pictures", pictures}};
    }

    Preview& preview_;
    const rules::Match& match_;
    const Viewer& onlooker_;
    table::View view_;
    std::map<std::pair<const Card*, layout::Side>, Value> pictures_;
    std::map<table::ZoneId, Value> backs_;
};

Value log_entry(const Game& game, const table::LogEntry& entry) {
    using Kind = table::Event::Kind;
    if (entry.kind == Kind::rule) {
        return Value::Map{{"kind", "rule"}, {"text", game.rule_title(entry.text)}};
    }
    const char* kind = entry.kind == Kind::round   ? "round"
                       : entry.kind == Kind::chose ? "choice"
                       : entry.kind == Kind::fault ? "fault"
                                                   : "event";
    return Value::Map{{"kind", kind}, {"text", entry.text}};
}

Value result_entry(const rules::Match& match) {
    if (!match.over()) return {};
    const table::Result& result = match.result();
    Value winners = Value::List{};
    for (int seat = 0; seat < match.players(); ++seat) {
        if (result.winners.has(table::id<table::Seat>(seat))) winners.push(seat + 1);
    }
    return Value::Map{{"text", play::ending_of(match)},
                      {"scores", Value::List(result.scores.begin(), result.scores.end())},
                      {"winners", winners}};
}

} // namespace

Value table_scene(Preview& preview, const rules::Match& match, const Viewer& viewer,
                  const std::vector<table::LogEntry>& log,
                  const std::vector<std::string>& players) {
    const Game& game = preview.project().game;
    const std::size_t log_start = log.size() - std::min(log.size(), most_log_lines);
    Value lines = Value::List{};
    for (std::size_t at = log_start; at < log.size(); ++at) lines.push(log_entry(game, log[at]));
    Diagnostics faults;
    for (const table::Fault& fault : match.faults()) {
        // A fault's message may name hidden cards, so a seat learns of it only at the end.
        if (match.over() || !viewer.seat) faults.add(playtest::describe_fault(fault));
    }
    ScenePainter scene(preview, match, viewer);
    return Value::Map{{"seat", seat_number(viewer.seat)},
                      {"round", match.result().rounds},
                      {"rule", game.rule_title(match.rule())},
                      {"seats", scene.seats(players)},
                      {"zones", scene.zones()},
                      {"counters", scene.counters(std::nullopt)},
                      {"dice", scene.dice()},
                      {"maps", map_scenes(match.catalogue())},
                      {"log", lines},
                      {"log_start", log_start},
                      {"turn", match.over() ? Value() : seat_number(match.decision().seat)},
                      {"decision", scene.decision()},
                      {"result", result_entry(match)},
                      {"faults", page_findings(faults)}};
}

} // namespace playproof::serve
