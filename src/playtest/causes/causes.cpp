#include "playtest/causes/causes.hpp"

#include "base/random.hpp"

namespace playproof::playtest {

void add_cause(const Game& game, const Replay& replay, const table::Fault& fault,
               Diagnostic& finding) {
    if (fault.code == Code::token_shortage) name_stranded_tokens(game, replay, fault, finding);
    // A runaway is a loop within one turn, whose line is its cause.
    if (fault.code == Code::endless && !fault.costly) {
        name_what_stood_still(game, replay, fault, finding);
    }
}

void play_on(rules::Match& match, std::uint64_t seed, std::int64_t decisions) {
    Random random(seed);
    for (; decisions > 0 && !match.over(); --decisions) {
        match.choose(random.below(static_cast<std::uint32_t>(match.decision().count())));
    }
}

} // namespace playproof::playtest
