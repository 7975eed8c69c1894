#include "game/select.hpp"
#include "support/sketch.hpp"
#include "table/log.hpp"
#include "table/view.hpp"

using namespace playproof;
using namespace playproof::rules;

namespace {

/// Calls `check` for each game of the repository, in each variant, at its fewest and most players.
template <typename Check>
void for_every_game(Check check) {
    int games = 0;
    for (const char* shelf : {"examples", "cards"}) {
        for (const auto& entry : fs::directory_iterator(test::repository() / shelf)) {
            if (!fs::exists(entry.path() / "game.toml")) continue;
            const Game written = test::load_or_fail(entry.path());
            if (!written.rules) continue;
            ++games;
            std::vector<Selection> selections(1);
            for (const Variant& variant : written.variants) selections.push_back({{variant.name}});
            for (const Selection& selection : selections) {
                Game game = test::load_or_fail(entry.path(), selection);
                game.limits.decisions = 400;
                for (const int players : {game.players.min, game.players.max}) {
                    const std::string variant =
                        selection.variants.empty() ? "" : selection.variants[0];
                    INFO(game.id, " ", variant, " with ", players);
                    Match match(game, players);
                    REQUIRE(match.load_fault() == nullptr);
                    check(match);
                }
            }
        }
    }
    CHECK(games >= 8);
}

/// Everything that can be told about where a game has got to.
std::string position_of(const Match& match) {
    std::string text = test::first_fault(match);
    for (const std::string& line : describe_table(match, std::nullopt)) text += line + "\n";
    for (const auto& steps : {match.tape().choices, match.tape().draws}) {
        for (const std::uint32_t step : steps) text += std::to_string(step) + " ";
    }
    const Result& result = match.result();
    for (const double score : result.scores) text += std::to_string(score);
    for (const Record& record : result.records) text += std::to_string(record.value);
    for (const CardUse& use : match.usage().cards) text += std::to_string(use.offered);
    for (int seat = 0; seat < match.players(); ++seat)
        text += std::to_string(result.win(id<Seat>(seat)));
    return text + result.reason + std::to_string(result.options);
}

class TapePlayer : public Chance, public Policy {
public:
    explicit TapePlayer(Tape tape) : tape_(std::move(tape)) {}

    std::uint32_t draw(const Draw& /*draw*/) override { return tape_.draws.at(drawn_++); }
    std::size_t choose(const table::MatchState& /*match*/) override {
        return tape_.choices.at(chosen_++);
    }

private:
    Tape tape_;
    std::size_t drawn_ = 0, chosen_ = 0;
};

} // namespace

TEST_CASE("every game keeps the table's invariants at every decision") {
    for_every_game([](Match& match) {
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            match.start(seed);
            test::play_on(match, Random(seed));
            CHECK(broken_invariant(match) == nullptr);
            CHECK_FALSE(test::contains(test::first_fault(match), "script-error"));
        }
    });
}

TEST_CASE("every game is reproduced by its seed or its draws, with its choices, in another match") {
    for_every_game([](Match& match) {
        Match other(*match.catalogue().game, match.players());
        Log log;
        other.add_listener(log);
        for (std::uint64_t seed = 0; seed < 2; ++seed) {
            match.start(seed);
            test::play_on(match, Random(seed));
            TapePlayer by_seed(match.tape()), by_draws(match.tape());
            other.set_chance(nullptr);
            other.start(seed, &by_seed);
            CHECK(position_of(other) == position_of(match));
            other.set_chance(&by_draws);
            other.start(seed + 100, &by_draws);
            CHECK(position_of(other) == position_of(match));
        }
    });
}

TEST_CASE("every game, saved at any decision and restored, plays on identically") {
    for_every_game([](Match& match) {
        match.start(7);
        std::vector<Snapshot> snapshots;
        for (Random random(7); !match.over();) {
            match.save(snapshots.emplace_back());
            match.choose(random.below(static_cast<std::uint32_t>(match.decision().count())));
        }
        const std::string ending = position_of(match);
        const std::vector<std::uint32_t> choices = match.tape().choices;
        std::vector<double> scores;
        for (std::size_t saved = 0; saved < snapshots.size(); ++saved) {
            if (saved % 16 == 0) match.start(saved);
            match.restore(snapshots[saved]);
            CHECK(match.running_scores(scores) == match.has_running_score());
            for (std::size_t next = saved; next < choices.size(); ++next)
                match.choose(choices[next]);
            REQUIRE(position_of(match) == ending);
        }
    });
}
