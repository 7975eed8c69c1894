#include "base/random.hpp"
#include "base/text.hpp"
#include "playtest/causes/causes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace playproof::playtest {
namespace {

// A forgotten shuffle shows at once, and in every game.
constexpr int games_watched_for_shuffles = 3;
constexpr std::size_t counts_watched_for_shuffles = 2;
constexpr std::int64_t decisions_watched_for_shuffles = 300;

/// The deals from one face-down zone before it was first shuffled.
struct EarlyDeals {
    bool lay_as_listed = false;
    table::CardId first_card{};
    std::set<table::ZoneId> to; ///< where its cards went, less those zones that were then shuffled
    bool was_moved_whole = false;
    std::int64_t began_at = 0; ///< rounds and decisions
};

class DealWatch : public table::Listener {
public:
    void on(const table::Event& event, const table::MatchState& match) override {
        using Kind = table::Event::Kind;
        if (event.kind == Kind::drawn) by_chance_.insert(event.card);
        if (event.kind == Kind::drawn || event.kind == Kind::shown) return;
        settle(match);
        if (event.kind == Kind::shuffled) {
            for (auto& [zone, deals] : deals_) deals.to.erase(event.from);
        } else if (event.kind == Kind::moved) {
            const table::Zone& from = match.table().zone(event.from);
            if (!from.is_stock || from.was_shuffled) return;
            last_ = {event.card, event.from, event.to, dealt_from(match, event.from)};
        }
    }

    /// The dealer counts a deal after telling of it, so a move is known to be one only later.
    void settle(const table::MatchState& match) {
        const std::optional<Move> move = std::exchange(last_, std::nullopt);
        if (!move || dealt_from(match, move->from) == move->dealt_before) return;
        const std::int64_t now = match.result().rounds + match.result().decisions;
        const auto [entry, is_first] = deals_.try_emplace(move->from);
        EarlyDeals& deals = entry->second;
        if (is_first) deals = {lies_as_listed(match, *move), move->card, {}, false, now};
        deals.to.insert(move->to);
        // To lay a whole list out in view, in one go, is to use its order.
        deals.was_moved_whole = match.table().zone(move->from).cards.empty() &&
                                now == deals.began_at && deals.to.size() == 1 &&
                                match.table().zone(move->to).seen_by == table::Seats::everyone();
    }

    const std::map<table::ZoneId, EarlyDeals>& deals() const { return deals_; }

private:
    struct Move {
        table::CardId card;
        table::ZoneId from, to;
        std::int32_t dealt_before;
    };

    static std::int32_t dealt_from(const table::MatchState& match, table::ZoneId zone) {
        return match.usage().zones[table::index(zone)].dealt;
    }

    /// Whether nothing has put the cards in an order: not chance, a player or the script. They lie
    /// as their lists have them, or in a player's own deck as runs of copies.
    bool lies_as_listed(const table::MatchState& match, const Move& move) const {
        std::vector<table::CardId> cards = match.table().zone(move.from).cards;
        cards.push_back(move.card);
        std::map<std::size_t, table::FaceId> last_of_deck;
        std::set<table::FaceId> designs;
        std::size_t runs = 0;
        bool is_listed = true;
        for (std::size_t at = 0; at < cards.size(); ++at) {
            const table::FaceId design = match.catalogue().face_id(cards[at]);
            const table::CardFace& face = match.catalogue().face(cards[at]);
            if (face.deck->kind != ComponentKind::deck || by_chance_.contains(cards[at]) ||
                match.usage().cards[table::index(cards[at])].chosen > 0)
                return false;
            is_listed &= std::exchange(last_of_deck[face.component], design) <= design;
            designs.insert(design);
            runs += at == 0 || match.catalogue().face_id(cards[at - 1]) != design ? 1 : 0;
        }
        const bool is_starting_deck = match.catalogue().spec(move.from).owner &&
                                      runs == designs.size() && runs < cards.size();
        return designs.size() > 1 && (is_listed || is_starting_deck);
    }

    std::set<table::CardId> by_chance_;
    std::optional<Move> last_;
    std::map<table::ZoneId, EarlyDeals> deals_;
};

/// What the games so far say of the zones of one name.
struct Suspect {
    table::ZoneSpec spec;
    std::string first_card;
    bool in_every_game = true;
    bool is_shuffled_later = false;
};

using Suspects = std::map<std::pair<table::ZoneSpec::Kind, std::string>, Suspect>;

void watch_deals(rules::Match& match, std::uint64_t seed, Suspects& suspects) {
    DealWatch watch;
    match.add_listener(watch);
    match.start(seed);
    play_on(match, seed, decisions_watched_for_shuffles);
    watch.settle(match);
    match.remove_listener(watch);
    for (const auto& [zone, deals] : watch.deals()) {
        const table::ZoneSpec& spec = match.catalogue().spec(zone);
        const Suspect met{spec, match.catalogue().face(deals.first_card).label};
        Suspect& suspect = suspects.try_emplace({spec.kind, spec.name}, met).first->second;
        suspect.in_every_game &= deals.lay_as_listed && !deals.to.empty() && !deals.was_moved_whole;
        suspect.is_shuffled_later |= match.table().zone(zone).was_shuffled;
    }
}

void note_unshuffled(const Game& game, const Suspect& suspect, Diagnostics& diagnostics) {
    const table::ZoneSpec& spec = suspect.spec;
    const bool is_box = spec.kind == table::ZoneSpec::Kind::box;
    const std::string what = is_box       ? fmt::format("the box's \"{}\"", spec.name)
                             : spec.owner ? fmt::format("each player's \"{}\"", spec.name)
                                          : fmt::format("\"{}\"", spec.name);
    const bool has_call = is_box || spec.owner || spec.kind == table::ZoneSpec::Kind::shared;
    const char* path = is_box ? "game.box." : spec.owner ? "p." : "game.zones.";
    const std::string call =
        has_call && std::ranges::all_of(spec.name, is_name_char) ? path + spec.name : "";
    Diagnostic& finding = diagnostics.note(
        Code::never_shuffled,
        fmt::format(
            "cards are dealt from {} {}, so they come in the same order in every game", what,
            suspect.is_shuffled_later ? "before it is first shuffled" : "and it is never shuffled"),
        is_box ? game.deck(spec.name)->place : spec.place,
        fmt::format("unless that order is meant, call {}:shuffle() before the first deal", call));
    finding.notes.push_back(fmt::format("the first card is {}", suspect.first_card));
    finding.details.set(is_box ? "deck" : "zone", spec.name);
}

} // namespace

void report_unshuffled(const Game& game, const Playtest& playtest, Diagnostics& diagnostics) {
    Suspects suspects;
    std::size_t counts = 0;
    for (const Tally& run : playtest.runs) {
        const auto is_costly = [](const auto& entry) { return entry.second.shortest.fault.costly; };
        if (run.games() == 0 || std::ranges::any_of(run.faults.all(), is_costly)) continue;
        if (++counts > counts_watched_for_shuffles) break;
        rules::Match match(game, run.players);
        for (int at = 0; at < games_watched_for_shuffles; ++at) {
            watch_deals(match, Random::derive(1, at), suspects);
        }
    }
    for (const auto& [key, suspect] : suspects) {
        if (suspect.in_every_game) note_unshuffled(game, suspect, diagnostics);
    }
}

} // namespace playproof::playtest
