#include "playtest/small_games.hpp"
#include "runs/scheduler.hpp"
#include "runs/sums.hpp"

#include <algorithm>

using namespace playproof;
using namespace playproof::runs;

namespace {

/// How often each game was played, by its number.
struct GamesSeen : PlayedBatch {
    std::map<std::int64_t, std::int64_t> times;
    std::vector<std::int64_t> endless;
};

class GameLister : public Observer {
public:
    explicit GameLister(GamesSeen& total) : total_(total) {}

    void ended(const rules::Match& match, const GameId& game) override {
        ++seen_.times[game.index];
        if (!match.faults().empty()) seen_.endless.push_back(game.index);
    }

    void add_to_total() override {
        merge_sums(total_.times, seen_.times);
        total_.endless.insert(total_.endless.end(), seen_.endless.begin(), seen_.endless.end());
        std::ranges::sort(total_.endless);
    }

private:
    GamesSeen seen_;
    GamesSeen& total_;
};

std::vector<GamesSeen> list_games(const std::vector<Batch>& batches, const Schedule& schedule) {
    return sum_batches(batches, schedule, std::vector<GamesSeen>(batches.size()),
                       [](std::size_t, rules::Match&, GamesSeen& total) {
                           return std::make_unique<GameLister>(total);
                       });
}

std::map<std::int64_t, std::int64_t> each_once(std::int64_t games) {
    std::map<std::int64_t, std::int64_t> times;
    for (std::int64_t game = 0; game < games; ++game) times[game] = 1;
    return times;
}

} // namespace

TEST_CASE("any shards and workers play every game once, with or without an estimate of work") {
    const Game game = test::game_with_rules("function play() game:finish { winners = {} } end");
    Random random(11);
    for (int attempt = 0; attempt < 40; ++attempt) {
        CAPTURE(attempt);
        std::vector<Batch> batches(1 + random.below(3),
                                   {.game = &game, .players = 3, .bots = {{}}});
        for (Batch& batch : batches) {
            batch.games = 1 + random.below(random.below(2) == 0 ? 5 : 300);
            batch.work_per_game = attempt % 2 * (1.0 + random.below(5'000));
            if (random.below(3) == 0) batch.challenger.emplace();
        }
        const auto shards = static_cast<int>(1 + random.below(4));
        std::vector<GamesSeen> joined(batches.size());
        for (int number = 1; number <= shards; ++number) {
            const auto parts = list_games(batches, {{number, shards}, 1 + attempt % 3});
            for (std::size_t at = 0; at < parts.size(); ++at) {
                merge_sums(joined[at].times, parts[at].times);
                CHECK(parts[at].end == RunEnd::complete);
            }
        }
        for (std::size_t at = 0; at < batches.size(); ++at) {
            CHECK(joined[at].times == each_once(batches[at].games));
        }
    }
}

TEST_CASE("a batch ends with the game that passes its allowance, however it is sliced") {
    Game game = test::game_with_rules(R"(
function play()
  local stuck = game:roll(10) == 1
  while stuck do game.players[1]:choose("Wait", { 1, 2 }) end
  game:finish { winners = {} }
end)");
    game.limits.decisions = 1'500;
    Batch batch{.game = &game, .players = 2, .games = 200, .allowance = {Stored::largest, 0}};
    const std::int64_t third_endless = list_games({batch}, {})[0].endless.at(2);
    batch.allowance.at_first = 4'000;
    for (const double work : {0.0, 1.0, 9'000.0}) {
        for (const int jobs : {1, 4}) {
            batch.work_per_game = work;
            const GamesSeen seen = list_games({batch}, {.jobs = jobs})[0];
            CHECK(seen.end == RunEnd::too_many_endless);
            CHECK(seen.times == each_once(third_endless + 1));
        }
    }
}
