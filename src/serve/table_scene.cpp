#include "serve/table_scene.hpp"

#include "play/card_words.hpp"
#include "play/results.hpp"
#include "play/sentences.hpp"
#include "playtest/fault_findings.hpp"
#include "serve/map_scene.hpp"
#include "serve/page_findings.hpp"
#include "serve/story_scene.hpp"

#include <algorithm>
#include <array>

namespace playproof::serve {
namespace {

const char* zone_kind(table::ZoneSpec::Kind kind) {
    switch (kind) {
    case table::ZoneSpec::Kind::piles: return "piles";
    case table::ZoneSpec::Kind::pile: return "pile";
    case table::ZoneSpec::Kind::space: return "space";
    default: return "zone";
    }
}

Value lies_entry(table::Lies lies) {
    constexpr std::array words{"", "top", "left", "centre", "right", "bottom", "aside"};
    return lies == table::Lies::anywhere ? Value() : words.at(static_cast<std::size_t>(lies));
}

class ScenePainter {
public:
    ScenePainter(const play::Names& names, const Knowledge& known, ScenePictures& pictures)
        : names_(names), known_(known), match_(known.match), pictures_(pictures),
          viewer_(known.story.viewer()), view_(play::view_with_ending(match_, viewer_)) {}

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

    Value seats() {
        Value seats = Value::List{};
        for (std::size_t seat = 0; seat < names_.sitters().size(); ++seat) {
            const auto own = table::id<table::Seat>(seat);
            const auto team = std::ranges::find_if(
                view_.teams, [&](const table::TeamView& known) { return known.seats.has(own); });
            const play::Scores& scores = known_.scores;
            seats.push(Value::Map{
                {"name", names_.player(own)},
                {"player", names_.sitters()[seat].player},
                {"tokens", tokens(view_.seat_tokens[seat])},
                {"counters", counters(own)},
                {"team", team == view_.teams.end() ? Value() : Value(names_.word(team->name))},
                {"score", seat < scores.size() && scores[seat] ? Value(*scores[seat]) : Value()}});
        }
        return seats;
    }

    Value counters(std::optional<table::Seat> owner) const {
        Value counters = Value::List{};
        for (std::size_t id = 0; id < view_.counters.size(); ++id) {
            const auto& [spec, value] = view_.counters[id];
            if (spec->owner != owner) continue;
            const Value shown = !value          ? Value()
                                : spec->is_flag ? Value(*value != 0)
                                                : Value(*value);
            counters.push(
                Value::Map{{"id", id},
                           {"name", names_.word(spec->name)},
                           {"value", shown},
                           {"max", spec->max && !spec->is_flag ? Value(*spec->max) : Value()},
                           {"is_score", spec->name == "score"},
                           {"off_the_track", value && !spec->holds(*value)}});
        }
        return counters;
    }

    Value dice() {
        Value dice = Value::List{};
        for (const table::RollView& roll : view_.rolls) {
            Value faces = Value::List{};
            for (const table::DieFace* face : roll.faces)
                faces.push(face ? pictures_.die_face(*face) : Value());
            dice.push(
                Value::Map{{"name", names_.component(*match_.catalogue().game->deck(roll.die->id))},
                           {"sides", roll.die->sides},
                           {"faces", faces}});
        }
        return dice;
    }

    Value decision() {
        if (match_.over()) return {};
        const table::Decision& decision = match_.decision();
        if (!viewer_.sees(table::Seats(decision.seat))) return {};
        Value options = Value::List{};
        for (const play::Offer& offer : play::offers_of(names_, match_, view_, viewer_)) {
            options.push(option_entry(offer));
        }
        return Value::Map{{"prompt", names_.text(decision.prompt)},
                          {"how_many", play::how_many(names_, decision.picking)},
                          {"placing", placing()},
                          {"options", std::move(options)}};
    }

    /// The cards of the viewer's last choice, if nothing has come of it yet: a sealed bid, or the
    /// first of several.
    Value picked_cards() const {
        Value places = Value::List{};
        const play::Story& story = known_.story;
        if (match_.over() || story.end() == story.begin()) return places;
        const play::Step& last = story.step(story.end() - 1);
        if (last.kind != table::Event::Kind::chose || !last.is_own) return places;
        for (const play::Things& option : last.options) {
            for (const play::Thing& thing : option) {
                if (thing.kind != table::OptionPart::Kind::card) continue;
                places.push(Value::List{table::index(thing.where.zone), thing.position});
            }
        }
        return places;
    }

private:
    /// The back that all of a zone's cards share. Nothing if they differ.
    Value back_in(table::ZoneId zone) {
        const auto [known, added] = backs_.try_emplace(zone);
        if (!added) return known->second;
        const auto& cards = match_.table().zone(zone).cards;
        const auto back_of = [&](table::CardId card) -> const Value& {
            return pictures_.back(match_.catalogue().face_id(card));
        };
        const Value& shared = back_of(cards.front());
        if (!shared.is_nothing() && std::ranges::all_of(cards, [&](table::CardId card) {
                return back_of(card) == shared;
            })) {
            known->second = shared;
        }
        return known->second;
    }

    Value tokens(const std::vector<table::TokenView>& piles) {
        Value tokens = Value::List{};
        for (const auto& [token, count] : piles) {
            tokens.push(Value::Map{{"name", names_.component(*token)},
                                   {"count", count},
                                   {"picture", pictures_.token(*token)}});
        }
        return tokens;
    }

    Value card_entry(const table::ZoneView& zone, const table::CardView& seen) {
        Value card = seen.card ? pictures_.card(match_.catalogue().face_id(*seen.card)) : Value();
        if (!seen.card) card.set("title", Value()).set("picture", back_in(zone.id));
        if (seen.card && zone.spec->kind == table::ZoneSpec::Kind::shared) {
            if (const auto seat = known_.story.put_by(*seen.card))
                card.set("put_by", table::index(*seat) + 1);
        }
        card.set("spot", spot_entry(seen.spot)).set("tokens", tokens(seen.tokens));
        return card;
    }

    Value zone_entry(const table::ZoneView& zone) {
        const table::ZoneSpec& spec = *zone.spec;
        Value cards = Value::List{};
        for (const table::CardView& card : zone.cards) cards.push(card_entry(zone, card));
        const auto& host = zone.lies_on;
        const bool is_pile = spec.kind == table::ZoneSpec::Kind::pile;
        Value entry = Value::Map{
            {"id", table::index(zone.id)},
            {"name", names_.zone(zone.id)},
            {"kind", zone_kind(spec.kind)},
            {"pile_of",
             is_pile ? Value(table::index(match_.catalogue().whole_of(zone.id))) : Value()},
            {"owner", seat_number(spec.owner)},
            {"private", spec.seen_by == table::Visibility::owner},
            {"is_stack", spec.seen_by == table::Visibility::nobody ||
                             spec.seen_by == table::Visibility::top || play::is_for_discards(spec)},
            {"shuffled", zone.shuffled},
            {"lies", lies_entry(spec.lies)},
            {"grid", spec.columns > 0 ? Value::List{spec.columns, spec.rows} : Value()},
            {"lies_on", host ? Value::List{table::index(host->first), host->second} : Value()},
            {"tokens", tokens(zone.tokens)}};
        // A list in braces is copied, and a supply has hundreds of cards.
        entry.set("cards", std::move(cards));
        return entry;
    }

    /// A card's cost. A built-in layout may print none of its other numbers, so then a few of
    /// those.
    std::string numbers_of(const play::Things& option) const {
        if (option.size() != 1 || !option[0].face) return {};
        const Card& card = *match_.catalogue().faces[table::index(*option[0].face)].card;
        const bool has_cost = card.value("cost").is_number();
        return play::numbers_line(names_, card, card.layout.file.empty() ? 3 : has_cost ? 1 : 0);
    }

    Value option_entry(const play::Offer& offer) {
        using Kind = table::OptionPart::Kind;
        Value places = Value::List{}, zones = Value::List{}, seats = Value::List{},
              pictures = Value::List{};
        for (const play::Thing& thing : offer.things) {
            if (thing.kind == Kind::zone) zones.push(thing.id);
            if (thing.kind == Kind::player) seats.push(thing.id + 1);
            if (thing.kind == Kind::face) {
                pictures.push(
                    pictures_.die_face(match_.catalogue().die_faces[thing.id])["picture"]);
            }
            if (thing.kind != Kind::card) continue;
            const std::size_t zone = table::index(thing.where.zone);
            places.push(Value::List{zone, thing.position});
            for (const std::size_t position : offer.left_out)
                places.push(Value::List{zone, position});
            if (thing.face) pictures.push(pictures_.front(*thing.face));
        }
        const auto square = play::square_of(offer.things);
        return Value::Map{
            {"label", offer.label},
            {"detail", offer.detail},
            {"numbers", numbers_of(offer.things)},
            {"cards", std::move(places)},
            {"zones", std::move(zones)},
            {"seats", std::move(seats)},
            {"square", square ? Value::List{square->x, square->y, square->turned} : Value()},
            {"copies", offer.copies},
            {"same_as", offer.same_as ? Value(*offer.same_as) : Value()},
            {"stops", play::is_stop(offer.things)},
            {"pictures", std::move(pictures)}};
    }

    Value placing() {
        const std::optional<play::Placing>& placing = known_.placing;
        if (!placing) return {};
        return Value::Map{{"zone", table::index(placing->grid)},
                          {"picture", placing->face ? pictures_.front(*placing->face) : Value()},
                          {"width", placing->width},
                          {"height", placing->height}};
    }

    const play::Names& names_;
    const Knowledge& known_;
    const table::MatchState& match_;
    ScenePictures& pictures_;
    table::Viewpoint viewer_;
    table::View view_;
    std::map<table::ZoneId, Value> backs_;
};

Value result_entry(const play::Names& names, const table::MatchState& match) {
    if (!match.over()) return {};
    const play::Results results = play::results_of(names, match);
    Value winners = Value::List{}, standings = Value::List{};
    for (int seat = 0; seat < match.players(); ++seat) {
        if (match.result().winners.has(table::id<table::Seat>(seat))) winners.push(seat + 1);
    }
    for (const play::Standing& standing : results.standings) {
        standings.push(Value::Map{{"seat", seat_number(standing.seat)}, {"rank", standing.rank}});
    }
    const std::vector<double>& scores = match.result().scores;
    return Value::Map{{"text", results.headline},
                      {"why", Value::List(results.why.begin(), results.why.end())},
                      {"standings", standings},
                      {"scores", Value::List(scores.begin(), scores.end())},
                      {"winners", winners}};
}

/// For the page to say its own phrases. It needs none of the sentences for prompts.
Value page_words(const Phrasebook& phrases) {
    Value::Map words;
    for (auto& [phrase, said] : phrases.all()) {
        if (phrase.find(": {who} ") == std::string::npos)
            words.push_back({phrase, std::move(said)});
    }
    return words;
}

} // namespace

Value table_scene(Preview& preview, const play::Names& names, const Knowledge& known) {
    const table::MatchState& match = known.match;
    Diagnostics faults;
    for (const table::Fault& fault : match.faults()) {
        // A fault's message may name hidden cards, so a seat learns of it only at the end.
        if (match.over() || known.story.viewer().sees_all())
            faults.add(playtest::describe_fault(fault));
    }
    ScenePictures pictures(preview, names);
    ScenePainter painter(names, known, pictures);
    Value scene = Value::Map{{"language", names.phrases().language()},
                             {"round", match.result().rounds},
                             {"rule", match.rule().empty() ? "" : names.rule(match.rule())},
                             {"turn", match.over() ? Value() : seat_number(match.decision().seat)}};
    scene.set("seats", painter.seats()).set("zones", painter.zones());
    scene.set("counters", painter.counters(std::nullopt)).set("dice", painter.dice());
    scene.set("maps", map_scenes(names)).set("decision", painter.decision());
    scene.set("result", result_entry(names, match)).set("faults", page_findings(faults));
    scene.set("picked", painter.picked_cards());
    add_story(scene, known.story, names, pictures);
    scene.set("words", page_words(names.phrases()));
    return scene;
}

} // namespace playproof::serve
