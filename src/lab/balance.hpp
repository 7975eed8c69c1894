#pragma once

#include "lab/balance/contest.hpp"
#include "lab/designs.hpp"
#include "lab/figures.hpp"
#include "lab/study.hpp"

namespace playproof::lab {

/// The most telling first.
enum class Verdict : std::uint8_t {
    unseen,
    dominant,
    dead,
    staple,
    avoided,
    always_chosen,
    strong,
    weak
};

/// "always-chosen".
std::string_view verdict_name(Verdict verdict);
bool is_concern(Verdict verdict);

struct Remark {
    Verdict verdict{};
    Metric evidence{}; ///< the figure that it rests on
};

struct CardVerdict {
    Design design;
    std::vector<Remark> remarks; ///< the most telling first
    /// Players must often take it for want of anything else: it is a penalty, not a dead card.
    bool is_forced_on_players = false;
    /// Its holders are always those of another card, a tag or a team, so their wins are not its
    /// own.
    bool goes_with_a_side = false;
    std::string tune_command; ///< that would look for its fair cost, if it is dominant or dead

    /// Null if it has no such remark.
    const Remark* has(Verdict verdict) const;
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
    std::vector<std::string> commands; ///< to run next
};

/// What was played after the main games.
struct Inquiry {
    std::string game_as_typed; ///< with its selection, for the commands that a report suggests
    Contest contest;
    std::optional<CardStudy> study;
};

/// All that a balance report says. It refers to the game, which must outlive it.
struct Balance : Inquiry {
    const Game* game = nullptr;
    std::vector<int> player_counts;
    /// The player count of the figures that cover every game: `all_counts`, or the only one.
    int overall = all_counts;
    std::string bot;
    bool bots_alike = true;
    bool is_learnt = false;
    bool are_verdicts_withheld = false; ///< the bot is too weak to judge the cards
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
    /// The effect of choosing a card is measured in the random games, the metrics after that in the
    /// study, and all else in the main games.
    const BalanceFigure* card_figure(Metric metric, const Design& design) const;
};

Balance assess_balance(const Game& game, const BalancePlan& plan, const Recordings& results,
                       Inquiry inquiry = {});

/// "early", "mid-game" or "late".
std::string moment_text(double share_of_game);

/// A lead at half-time that wins more often than this is a runaway. Luck alone gives about 75%
/// with two players, and less with more.
double runaway_share(int players);

} // namespace playproof::lab
