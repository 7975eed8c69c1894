#include "playtest/replay.hpp"

#include "base/random.hpp"

#include <algorithm>

namespace playproof::playtest {
namespace {

// Effort is counted in decisions.
constexpr std::int64_t shrinking_effort = 40'000;
constexpr std::int64_t effort_of_a_start = 40;
/// Past so many draws and options in a game, those count too.
constexpr std::int64_t ordinary_bulk = 20'000;

using Choices = std::vector<std::uint32_t>;

class Shrinker : private rules::Policy {
public:
    Shrinker(const Game& game, int players, FaultExample example)
        : match_(game, players), key_(FaultKey::of(example.fault)), best_(std::move(example)),
          random_(best_.game.seed) {}

    FaultExample run() {
        while (can_go_on()) {
            drop_spans();
            while (can_go_on() && !vary()) {}
        }
        return best_;
    }

private:
    bool can_go_on() const { return effort_ < shrinking_effort && length() > 0; }
    std::size_t length() const { return best_.tape.choices.size(); }

    /// Leaves out runs of choices, the longest first, with at most half of the effort left.
    void drop_spans() {
        const std::int64_t until = (effort_ + shrinking_effort) / 2;
        for (std::size_t span = length(); span > 0; span = span > 4 ? span / 2 : span - 1) {
            for (std::size_t from = 0; from + span <= length() && effort_ < until;) {
                Choices fewer = best_.tape.choices;
                fewer.erase(fewer.begin() + from, fewer.begin() + from + span);
                if (!attempt(std::move(fewer))) from += span;
            }
        }
    }

    /// Changes one choice, or makes all afresh from there on.
    bool vary() {
        Choices varied = best_.tape.choices;
        const std::size_t at = random_.below(static_cast<std::uint32_t>(length()));
        if (random_.below(2) == 0) {
            varied.resize(at);
        } else {
            varied[at] = static_cast<std::uint32_t>(random_.next());
        }
        return attempt(std::move(varied));
    }

    bool attempt(Choices choices) {
        trying_ = std::move(choices);
        made_ = 0;
        match_.start(best_.game.seed, this);
        effort_ += effort_of_a_start + static_cast<std::int64_t>(made_);
        const std::int64_t bulk = std::ssize(match_.tape().draws) + match_.result().options;
        if (bulk > ordinary_bulk) effort_ += bulk / 50;
        for (const table::Fault& fault : match_.faults()) {
            if (fault.costly) effort_ = shrinking_effort;
            if (!key_.holds(FaultKey::of(fault)) || fault.decisions >= best_.fault.decisions)
                continue;
            const Choices& made = match_.tape().choices;
            best_.tape.choices.assign(made.begin(), made.begin() + fault.decisions);
            best_.fault = fault;
            return true;
        }
        return false;
    }

    std::size_t choose(const table::MatchState& match) override {
        if (made_ + 1 >= length()) return pause;
        const std::size_t at = made_++;
        return (at < trying_.size() ? trying_[at] : random_.next()) % match.decision().count();
    }

    rules::Match match_;
    FaultKey key_;
    FaultExample best_;
    Random random_;
    Choices trying_;
    std::size_t made_ = 0;
    std::int64_t effort_ = 0;
};

} // namespace

FaultExample shrink(const Game& game, int players, FaultExample example) {
    // A limit is as far off whatever is chosen, and an exhaustive walk has seen the shortest.
    const bool hopeless = example.fault.costly || example.fault.code == Code::endless ||
                          !example.tape.draws.empty() || example.tape.choices.empty();
    return hopeless ? example : Shrinker(game, players, std::move(example)).run();
}

} // namespace playproof::playtest
