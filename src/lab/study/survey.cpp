#include "lab/study/survey.hpp"

#include "base/text.hpp"
#include "table/view.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace playproof::lab {
namespace {

using namespace table;

constexpr double survey_budget = 1.5e6;
constexpr std::int64_t most_survey_games = 1'000;
/// Pairs are looked for among this many designs, the first that a player meets.
constexpr std::size_t most_paired = 40;
constexpr std::size_t pairs_of_each_batch = 2;
constexpr std::uint64_t survey_stream = 0x5EE;

/// Choosing a card at such a question gives it up, so a bar on that would praise the worst cards.
bool gives_up(std::string_view prompt) {
    static const std::set<std::string> words{"burn", "discard", "drop",  "give",      "lose",
                                             "pass", "remove",  "trash", "sacrifice", "return"};
    return words.contains(lower(prompt.substr(0, prompt.find(' '))));
}

/// One way in which a design is first offered to a player.
struct Way {
    std::string prompt; ///< the wording that sorts first
    bool is_own = false;
    std::int64_t players = 0, with_a_pass = 0;
    std::int64_t chosen = 0, kept = 0; ///< `kept` went to another zone of the chooser's

    void merge(const Way& other) {
        if (players + chosen == 0 || other.prompt < prompt) prompt = other.prompt;
        is_own = other.is_own;
        players += other.players;
        with_a_pass += other.with_a_pass;
        chosen += other.chosen;
        kept += other.kept;
    }
};

struct WinCount {
    std::int64_t players = 0, wins = 0;
};

using DesignPair = std::pair<std::size_t, std::size_t>;

struct Uses : PlayedBatch {
    std::map<std::tuple<std::size_t, Hash, std::string>, Way>
        ways; ///< by design, question and zone
    std::set<std::size_t> given;
    /// By design, and by the question that its player is asked next after using it; 0 for none.
    std::map<std::pair<std::size_t, Hash>, std::int64_t> sequels;
    std::set<DesignPair> met_together;
    std::map<DesignPair, WinCount> takers; ///< a design with itself is that design alone
    WinCount all;
    std::int64_t games = 0, decisions = 0;
};

class UseWatch : public Observer, Listener {
public:
    UseWatch(rules::Match& match, const std::vector<Design>& designs, Uses& total)
        : total_(total), offered_(match.players()), taken_(match.players()) {
        std::map<std::string, std::size_t> positions;
        for (const Design& design : designs) positions.emplace(design.key, positions.size());
        for (const CardFace& face : match.catalogue().faces) {
            const auto found = positions.find(design_key(*face.deck, *face.card));
            design_of_.push_back(found == positions.end() ? none : found->second);
        }
        match.add_listener(*this);
    }

    bool watches_decisions() const override { return true; }

    void beginning(const GameId& /*game*/) override {
        chosen_.clear();
        used_.reset();
        for (auto* by_seat : {&offered_, &taken_}) {
            for (std::vector<std::size_t>& designs : *by_seat) designs.clear();
        }
    }

    void deciding(rules::Match& match, std::size_t choice) override {
        const Decision& decision = match.decision();
        if (const std::optional<Use> last = std::exchange(used_, std::nullopt)) {
            const Hash question = hash_of_wording(decision.prompt);
            const bool is_new = decision.seat == last->seat && question != last->question;
            ++uses_.sequels[{last->design, is_new ? question : 0}];
        }
        for (std::size_t option = 0; option < decision.count(); ++option) {
            for (const OptionPart& part : decision.options[option]) {
                if (part.kind != OptionPart::Kind::card) continue;
                note_offer(match, id<CardId>(part.id), option == choice);
            }
        }
    }

    void ended(const rules::Match& match, const GameId& /*game*/) override {
        ++total_games_;
        total_decisions_ += match.result().decisions;
        if (match.status() != Status::finished) return;
        for (std::size_t seat = 0; seat < offered_.size(); ++seat) {
            const int win = match.result().winners.has(id<Seat>(seat)) ? 1 : 0;
            uses_.all = {uses_.all.players + 1, uses_.all.wins + win};
            each_pair(offered_[seat], [&](DesignPair pair) { uses_.met_together.insert(pair); });
            each_pair(taken_[seat], [&](DesignPair pair) {
                WinCount& count = uses_.takers[pair];
                count = {count.players + 1, count.wins + win};
            });
        }
    }

    void add_to_total() override {
        for (const auto& [key, way] : uses_.ways) total_.ways[key].merge(way);
        total_.given.merge(uses_.given);
        for (const auto& [key, times] : uses_.sequels) total_.sequels[key] += times;
        total_.met_together.merge(uses_.met_together);
        for (const auto& [pair, count] : uses_.takers) {
            total_.takers[pair].players += count.players;
            total_.takers[pair].wins += count.wins;
        }
        total_.all = {total_.all.players + uses_.all.players, total_.all.wins + uses_.all.wins};
        total_.games += total_games_;
        total_.decisions += total_decisions_;
    }

private:
    static constexpr std::size_t none = SIZE_MAX;

    struct Choice {
        Seat seat{};
        Way* way = nullptr; ///< null if it was the only option
    };

    struct Use {
        std::size_t design = 0;
        Seat seat{};
        Hash question = 0;
    };

    static bool add_once(std::vector<std::size_t>& designs, std::size_t design) {
        if (std::ranges::count(designs, design) > 0) return false;
        designs.push_back(design);
        return true;
    }

    template <typename Visit>
    static void each_pair(std::span<const std::size_t> designs, const Visit& visit) {
        designs = designs.first(std::min(designs.size(), most_paired));
        for (const std::size_t one : designs) {
            for (const std::size_t other : designs) {
                if (one <= other) visit({one, other});
            }
        }
    }

    void note_offer(const MatchState& match, CardId card, bool is_chosen) {
        const Decision& decision = match.decision();
        const Catalogue& catalogue = match.catalogue();
        const std::size_t design = design_of_[index(catalogue.face_id(card))];
        const ZoneSpec& zone = catalogue.spec(catalogue.whole_of(match.table().zone_of(card)));
        if (is_chosen) chosen_[card] = {decision.seat};
        if (design == none || decision.count() == 1 ||
            zone.owner.value_or(decision.seat) != decision.seat ||
            !match.table().seeing(card).has(decision.seat)) {
            return;
        }
        if (is_chosen && zone.owner && !gives_up(decision.prompt)) {
            used_ = {design, decision.seat, hash_of_wording(decision.prompt)};
        }
        const bool is_first = add_once(offered_[index(decision.seat)], design);
        if (!is_first && !is_chosen) return;
        Way& way = uses_.ways[{design, hash_of_wording(decision.prompt), zone.name}];
        way.merge(
            {.prompt = std::string(decision.prompt),
             .is_own = zone.owner.has_value(),
             .players = is_first ? 1 : 0,
             .with_a_pass = is_first && is_pass(decision.options[decision.count() - 1]) ? 1 : 0,
             .chosen = is_chosen ? 1 : 0});
        if (!is_chosen) return;
        chosen_[card].way = &way;
        add_once(taken_[index(decision.seat)], design);
    }

    void on(const Event& event, const MatchState& match) override {
        if (event.kind != Event::Kind::moved) return;
        const Catalogue& catalogue = match.catalogue();
        const std::optional<Seat> taker = catalogue.spec(event.to).owner;
        const auto chosen = chosen_.find(event.card);
        if (chosen == chosen_.end()) {
            const std::size_t design = design_of_[index(catalogue.face_id(event.card))];
            if (taker && !catalogue.spec(event.from).owner && design != none)
                uses_.given.insert(design);
            return;
        }
        if (chosen->second.way && taker == chosen->second.seat) ++chosen->second.way->kept;
        chosen_.erase(chosen);
    }

    Uses& total_;
    Uses uses_;
    std::int64_t total_games_ = 0, total_decisions_ = 0;
    std::vector<std::size_t> design_of_; ///< by FaceId
    // Of the game under way.
    std::vector<std::vector<std::size_t>> offered_, taken_; ///< by seat
    std::optional<Use> used_;         ///< of the player's own card, at the last decision
    std::map<CardId, Choice> chosen_; ///< and not moved since
};

/// The way in which the design is most often first offered, if choosing it there takes or uses it.
std::optional<Gateway> gateway_of(const Design& design, std::size_t number,
                                  const std::vector<Uses>& batches) {
    std::map<std::pair<Hash, std::string>, Way> ways;
    double players = 0;
    bool is_given = false;
    for (const Uses& uses : batches) {
        for (auto way = uses.ways.lower_bound({number, 0, ""});
             way != uses.ways.end() && std::get<0>(way->first) == number; ++way) {
            ways[{std::get<1>(way->first), std::get<2>(way->first)}].merge(way->second);
        }
        players += static_cast<double>(uses.all.players);
        is_given = is_given || uses.given.contains(number);
    }
    const auto usual =
        std::ranges::max_element(ways, {}, [](const auto& way) { return way.second.players; });
    if (usual == ways.end() || players == 0) return std::nullopt;
    const Way& way = usual->second;
    const bool can_pass = 2 * way.with_a_pass > way.players;
    const bool is_taken = 2 * way.kept > way.chosen || (way.is_own && can_pass);
    if (!is_taken || gives_up(way.prompt)) return std::nullopt;
    return Gateway{design,
                   way.prompt,
                   usual->first.second,
                   way.is_own,
                   can_pass,
                   is_given && !way.is_own,
                   false,
                   std::min(static_cast<double>(way.players) / players, 1.0)};
}

bool needs_skill(std::size_t design, const Uses& uses, const Gateways& gateways) {
    std::int64_t all = 0, followed = 0;
    for (auto sequel = uses.sequels.lower_bound({design, 0});
         sequel != uses.sequels.end() && sequel->first.first == design; ++sequel) {
        const Hash question = sequel->first.second;
        const auto asks_it = [&](const Gateway& gateway) {
            return hash_of_wording(gateway.prompt) == question;
        };
        all += sequel->second;
        if (question != 0 && std::ranges::none_of(gateways, asks_it)) followed += sequel->second;
    }
    return 2 * followed > all;
}

/// How many standard errors more its takers won with both than each alone explains.
double pair_promise(const Uses& uses, DesignPair pair) {
    constexpr std::int64_t fewest_players = 10;
    const WinCount both = uses.takers.at(pair), one = uses.takers.at({pair.first, pair.first}),
                   other = uses.takers.at({pair.second, pair.second});
    const std::array<WinCount, 4> cells{
        both,
        {uses.all.players - one.players - other.players + both.players,
         uses.all.wins - one.wins - other.wins + both.wins},
        {one.players - both.players, one.wins - both.wins},
        {other.players - both.players, other.wins - both.wins}};
    double excess = 0, variance = 0;
    for (std::size_t at = 0; at < cells.size(); ++at) {
        if (cells[at].players < fewest_players) return 0;
        const auto players = static_cast<double>(cells[at].players);
        excess += (at < 2 ? 1 : -1) * static_cast<double>(cells[at].wins) / players;
        variance += 0.25 / players;
    }
    return excess / std::sqrt(variance);
}

void add_pairs(CardSurvey& survey, const Uses& uses,
               const std::map<std::size_t, std::size_t>& gateways) {
    const auto of_gateways = [&](DesignPair pair) -> std::optional<DesignPair> {
        if (!gateways.contains(pair.first) || !gateways.contains(pair.second)) return std::nullopt;
        return DesignPair{gateways.at(pair.first), gateways.at(pair.second)};
    };
    for (const DesignPair& pair : uses.met_together) {
        const auto met = of_gateways(pair);
        if (!met) continue;
        survey.are_met_together[met->first][met->second] = true;
        survey.are_met_together[met->second][met->first] = true;
    }
    std::vector<std::pair<double, DesignPair>> ranked;
    for (const auto& [pair, count] : uses.takers) {
        const auto taken = of_gateways(pair);
        if (!taken || pair.first == pair.second ||
            std::ranges::count(survey.hopeful_pairs, *taken) > 0)
            continue;
        if (const double promise = pair_promise(uses, pair); promise > 0)
            ranked.emplace_back(-promise, *taken);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), pairs_of_each_batch));
    for (const auto& [promise, pair] : ranked) survey.hopeful_pairs.push_back(pair);
}

} // namespace

CardSurvey survey_cards(const Game& game, int players, const Forecast& forecast,
                        const bots::BotSpec& learned, std::uint64_t seed, int jobs) {
    const std::vector<Design> designs = designs_of(game);
    std::vector<Batch> batches;
    for (const Bots& bots : {Bots{learned}, Bots()}) {
        const double work = forecast.work(players, bots);
        batches.push_back({.game = &game,
                           .players = players,
                           .bots = bots,
                           .seed = Random::derive(seed, survey_stream),
                           .games = games_within(survey_budget, work, 50, most_survey_games),
                           .work_per_game = work});
    }
    const std::vector<Uses> uses =
        sum_batches(batches, {.jobs = jobs}, std::vector<Uses>(batches.size()),
                    [&](std::size_t, rules::Match& match, Uses& total) {
                        return std::make_unique<UseWatch>(match, designs, total);
                    });
    CardSurvey survey;
    std::map<std::size_t, std::size_t> gateways;
    for (std::size_t design = 0; design < designs.size(); ++design) {
        std::optional<Gateway> gateway = gateway_of(designs[design], design, uses);
        if (!gateway) continue;
        gateways[design] = survey.gateways.size();
        survey.gateways.push_back(std::move(*gateway));
    }
    for (const auto& [design, gateway] : gateways) {
        survey.gateways[gateway].needs_skill = needs_skill(design, uses.back(), survey.gateways);
    }
    survey.are_met_together.assign(gateways.size(), std::vector<bool>(gateways.size()));
    for (const Uses& each : uses) add_pairs(survey, each, gateways);
    const auto length = [](const Uses& each) {
        return static_cast<double>(each.decisions + 1) / static_cast<double>(each.games + 1);
    };
    survey.work_per_game = batches[0].work_per_game * length(uses[0]) / length(uses[1]);
    return survey;
}

} // namespace playproof::lab
