#pragma once

#include "lab/balance/plan.hpp"
#include "lab/designs.hpp"
#include "lab/figures.hpp"

namespace playproof::lab {

enum class Verdict : std::uint8_t {
    none,
    dominant,
    strong,
    weak,
    dead,
    avoided,
    always_chosen,
    unseen
};

/// "always-chosen"; empty for `none`.
std::string_view verdict_name(Verdict verdict);

struct CardVerdict {
    Design design;
    Verdict verdict = Verdict::none;
    /// The figure that a verdict rests on.
    Metric evidence = Metric::card_seen;
    /// Players must often take it for want of anything else: it is a penalty, not a dead card.
    bool is_forced_on_players = false;
};

struct Conclusion {
    enum class Tone : std::uint8_t { concern, good, remark };

    std::string code; ///< stable, for scripts
    Tone tone = Tone::remark;
    std::string headline;
    std::string evidence;
    std::vector<std::string> cards; ///< the keys of those that it names
    /// It says that something is not chance, and has survived the number of comparisons.
    bool is_claim = false;
};

/// All that a balance report says. It refers to the game, which must outlive it.
struct Balance {
    const Game* game = nullptr;
    std::vector<int> player_counts;
    /// The player count of the figures that cover every game: `all_counts`, or the only one.
    int overall = all_counts;
    std::string bot;
    bool bots_alike = true;
    bool cooperative = false;
    bool quick = false;
    std::uint64_t seed = 1;
    std::int64_t games = 0; ///< of every kind
    RunEnd end = RunEnd::complete;
    bots::BotEffort effort;
    std::vector<std::string> provisional;

    BalanceFigures figures;
    int comparisons = 0;
    std::vector<CardVerdict> cards;
    /// Of the main games. Lengths are in `length`, by player count.
    std::map<int, Histogram> lengths;
    Metric length = Metric::rounds;
    Histogram scores;
    playtest::TagGroups tag_groups;
    std::vector<Conclusion> conclusions; ///< concerns first

    /// The main games' bot, and then `random` if that is another.
    std::vector<std::string> bots() const;
    /// Whether rivals shared any win in the main games, so that it matters how one is counted.
    bool has_shared_wins() const;
    /// Of the main games, over all player counts.
    const BalanceFigure* overall_figure(Metric metric, const std::string& subject = {}) const;
    /// The effect of choosing a card is measured in the random games, all else in the main ones.
    const BalanceFigure* card_figure(Metric metric, const Design& design) const;
};

Balance assess_balance(const Game& game, const BalancePlan& plan, const Recordings& results);

/// A lead at half-time that wins more often than this is a runaway. Luck alone gives about 75%
/// with two players, and less with more.
double runaway_share(int players);

} // namespace playproof::lab
