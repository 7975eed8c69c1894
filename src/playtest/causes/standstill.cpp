#include "base/text.hpp"
#include "playtest/causes/causes.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::playtest {
namespace {

/// Asking for the score copies the game, so a very long one is watched only this far back.
constexpr std::int64_t most_decisions_watched = 10'000;

/// The last part of an endless game, in the unit in which it passed its limit.
struct LastStretch {
    LastStretch(const Game& game, const table::Fault& fault)
        : in_rounds(fault.round >= game.limits.rounds &&
                    fault.decisions <= 2 * most_decisions_watched),
          end(in_rounds ? fault.round : fault.decisions),
          length(in_rounds ? end - end / 2 : std::min(end - end / 2, most_decisions_watched)) {}

    bool has_begun(const table::MatchState& match) const {
        return (in_rounds ? match.result().rounds : match.result().decisions) > end - length;
    }
    std::string to_text() const { return counted(length, in_rounds ? "round" : "decision"); }

    bool in_rounds;
    std::int64_t end, length;
};

class ChangeWatch : public table::Listener {
public:
    explicit ChangeWatch(const LastStretch& stretch) : stretch_(stretch) {}

    void on(const table::Event& event, const table::MatchState& match) override {
        if (!stretch_.has_begun(match)) return;
        if (event.kind == table::Event::Kind::moved && event.from != event.to) {
            zones.insert({event.from, event.to});
        } else if (event.kind == table::Event::Kind::moved) {
            rearranged = true;
        } else if (event.kind == table::Event::Kind::counter) {
            counters.insert(table::index(event.counter));
        } else if (event.kind == table::Event::Kind::tokens) {
            tokens.insert(event.token);
            if (event.holder.kind == table::Holder::Kind::zone)
                zones_with_tokens.insert(table::id<table::ZoneId>(event.holder.id));
        }
    }

    bool saw_nothing() const {
        return zones.empty() && counters.empty() && tokens.empty() && !rearranged;
    }

    std::set<table::ZoneId> zones, zones_with_tokens;
    std::set<std::size_t> counters, tokens;
    bool rearranged = false;

private:
    const LastStretch& stretch_;
};

/// One zone or counter. Those of the players that have one name are told as one if they can be.
struct Watched {
    std::string name;
    std::optional<table::Seat> owner;
    bool changed = false;
    std::string state; ///< "12 cards", or a value
};

void add_still(const std::vector<Watched>& all, std::size_t players,
               std::vector<std::string>& still) {
    for (std::size_t at = 0; at < all.size();) {
        const auto alike = std::span(all).subspan(at).first(
            std::min(all[at].owner ? players : 1, all.size() - at));
        at += alike.size();
        if (std::ranges::none_of(alike, &Watched::changed)) {
            const bool is_even =
                std::ranges::count(alike, alike[0].state, &Watched::state) == std::ssize(alike);
            still.push_back(fmt::format("{}\"{}\"{}", alike[0].owner ? "each player's " : "",
                                        alike[0].name, is_even ? " (" + alike[0].state + ")" : ""));
            continue;
        }
        for (const Watched& one : alike) {
            if (one.changed || !one.owner) continue;
            still.push_back(fmt::format("{}'s \"{}\" ({})", table::seat_label(*one.owner), one.name,
                                        one.state));
        }
    }
}

std::vector<Watched> watched_counters(const rules::Match& match, const ChangeWatch& watch) {
    std::vector<Watched> counters;
    for (const table::CounterSpec& spec : match.catalogue().counters) {
        const std::size_t at = counters.size();
        counters.push_back({spec.name, spec.owner, watch.counters.contains(at),
                            table::counter_text(spec, match.table().counters[at])});
    }
    return counters;
}

/// The piles of one zone count as that zone, and the spaces of one board as that board.
std::vector<Watched> watched_zones(const rules::Match& match, const ChangeWatch& watch) {
    using Kind = table::ZoneSpec::Kind;
    const table::Catalogue& catalogue = match.catalogue();
    std::vector<Watched> zones;
    std::int64_t cards = 0;
    for (std::size_t at = 0; at < catalogue.zones.size(); ++at) {
        const table::ZoneSpec& spec = catalogue.zones[at];
        const auto zone = table::id<table::ZoneId>(at);
        const bool is_space = spec.kind == Kind::space;
        if (spec.kind == Kind::box) continue;
        if (spec.kind != Kind::pile && (!is_space || spec.member == 0)) {
            zones.push_back(
                {is_space ? catalogue.maps[spec.group].board->id : spec.name, spec.owner});
            cards = 0;
        }
        cards += std::ssize(match.table().zone(zone).cards);
        Watched& whole = zones.back();
        whole.changed |= watch.zones.contains(zone) || watch.zones_with_tokens.contains(zone);
        whole.state = is_space ? "the board" : cards == 0 ? "no cards" : counted(cards, "card");
    }
    return zones;
}

/// Those move as cards do, so the zones that they lie in speak for them.
bool is_used_as_tiles(const rules::Match& match, const Deck& tokens) {
    const auto box = table::id<table::ZoneId>(&tokens - match.catalogue().game->decks.data());
    return std::ssize(match.table().zone(box).cards) < tokens.total();
}

/// Plays the replay. True if the running score was seen to stay the same throughout the stretch.
bool follow_and_score(rules::Match& match, const Replay& replay, const LastStretch& stretch) {
    std::vector<double> first, now;
    int readings = 0;
    bool is_still = match.has_running_score();
    match.start(replay.seed);
    for (const std::uint32_t choice : replay.tape.choices) {
        if (match.over()) break;
        if (is_still && stretch.has_begun(match)) {
            is_still = match.running_scores(now);
            if (readings++ == 0) first = now;
            is_still = is_still && now == first;
        }
        match.choose(choice % match.decision().count());
    }
    return is_still && readings > 1;
}

} // namespace

void name_what_stood_still(const Game& game, const Replay& replay, const table::Fault& fault,
                           Diagnostic& finding) {
    const LastStretch stretch(game, fault);
    ChangeWatch watch(stretch);
    rules::Match match(game, replay.players);
    TapedChance chance(replay.tape, match);
    match.add_listener(watch);
    const bool score_is_still = follow_and_score(match, replay, stretch);
    if (match.status() != table::Status::stopped || stretch.length < 2) return;

    std::vector<std::string> still;
    if (score_is_still) still.emplace_back("the score");
    const auto players = static_cast<std::size_t>(replay.players);
    add_still(watched_counters(match, watch), players, still);
    for (std::size_t at = 0; at < match.catalogue().tokens.size(); ++at) {
        if (watch.tokens.contains(at) || is_used_as_tiles(match, *match.catalogue().tokens[at]))
            continue;
        still.push_back(fmt::format("the \"{}\" tokens ({} in use)",
                                    match.catalogue().tokens[at]->id,
                                    thousands(match.usage().tokens[at].in_use)));
    }
    add_still(watched_zones(match, watch), players, still);
    finding.details.set("unchanged", Value::List(still.begin(), still.end()));

    const std::string when = "in the last " + stretch.to_text() + " of the replay";
    if (watch.saw_nothing()) {
        finding.notes.push_back(fmt::format("{}, nothing on the table changed{}{}", when,
                                            still.empty() ? "" : ": ", listed(still, "and")));
    } else if (!still.empty()) {
        finding.notes.push_back(
            fmt::format("{}, these never changed: {}", when, listed(still, "and")));
    }
    // Unless the score moves, there is no sign that a higher limit would help.
    if (watch.saw_nothing() && (score_is_still || !match.has_running_score())) {
        finding.hint = "see that a turn changes what the ending waits for, or end the game when "
                       "nobody can";
    } else if (!still.empty()) {
        finding.hint =
            "if the ending waits for one of those, see that a turn changes it; if not, " +
            finding.hint;
    }
}

} // namespace playproof::playtest
