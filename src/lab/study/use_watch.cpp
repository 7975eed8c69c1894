#include "lab/study/use_watch.hpp"

#include "base/text.hpp"
#include "table/view.hpp"

#include <algorithm>
#include <utility>

namespace playproof::lab {
namespace {

using namespace table;

/// Pairs are looked for among this many designs, the first that a player meets.
constexpr std::size_t most_paired = 40;

class UseWatch : public Observer, Listener {
public:
    UseWatch(rules::Match& match, const std::vector<Design>& designs, Uses& total)
        : total_(total), design_of_(positions_by_face(match.catalogue(), designs)),
          offered_(match.players()), taken_(match.players()) {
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
        OfferWay* way = nullptr; ///< null if it was the only option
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
        OfferWay& way = uses_.ways[{design, hash_of_wording(decision.prompt), zone.name}];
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

} // namespace

bool gives_up(std::string_view prompt) {
    static const std::set<std::string> words{"burn", "discard", "drop",  "give",      "lose",
                                             "pass", "remove",  "trash", "sacrifice", "return"};
    return words.contains(lower(prompt.substr(0, prompt.find(' '))));
}

std::unique_ptr<Observer> watch_uses(rules::Match& match, const std::vector<Design>& designs,
                                     Uses& total) {
    return std::make_unique<UseWatch>(match, designs, total);
}

} // namespace playproof::lab
