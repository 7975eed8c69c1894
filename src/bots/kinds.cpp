#include "bots/lineup.hpp"

namespace playproof::bots {

// Each is defined in the file of its name.
MakeBot make_random, make_greedy, make_search, make_learned, make_expert, make_strategy;
BotCost search_cost, expert_cost;

std::span<const BotKind> bot_kinds() {
    static constexpr BotKind kinds[] = {
        {"random", make_random, [](const BotSpec&, const GameScale&) { return 0.0; }, "random bot",
         "any option, each as likely. It is by far the fastest, and finds most holes in the rules"},
        {"greedy", make_greedy,
         [](const BotSpec&, const GameScale& game) { return game.one_world; }, "greedy bot",
         "the option that leaves it furthest ahead on the running score at once. Without a running "
         "score, the one that did best in one random game to the end"},
        {"search", make_search, search_cost, "search bot (strong)",
         "by information-set Monte Carlo tree search, which tries each option in many imagined "
         "games",
         2'000, search_step_budget},
        {"learned", make_learned, [](const BotSpec&, const GameScale&) { return 1.0; },
         "learned bot (quick and strong)",
         "as it has [learnt](training.md) by playing itself. It imagines nothing, so it is nearly "
         "as fast as `random`",
         0, 0, true},
        {"expert", make_expert, expert_cost, "expert bot (strongest)",
         "by that search, guided by what `learned` has learnt", 1'000, expert_step_budget, true},
        {strategy_kind, make_strategy, [](const BotSpec&, const GameScale&) { return 10.0; },
         "strategy", "your own [strategy](#your-own-strategy)"},
    };
    return kinds;
}

} // namespace playproof::bots
