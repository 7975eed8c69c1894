#pragma once

#include "lab/study/peers.hpp"

// Restricted play (Jaffe and others, AIIDE 2012): a competent player who is barred from a card, or
// made to take it, meets others who are free. Each step depends on the one before, so a study is
// played whole by one process.

namespace playproof::lab {

/// The subject's wins in the games in which it was offered the card.
struct CardTrial {
    MetricTotal free, barred, made_to_take;
    /// Of a card that is hardly ever taken, after some practice with it: made to take one, and made
    /// to take nothing at that same chance.
    std::optional<std::pair<MetricTotal, MetricTotal>> against_nothing;

    bool was_played() const { return barred.games > 0 && made_to_take.games > 0; }
    /// What a player loses who is barred from it.
    Sample worth() const { return free.ratio() - barred.ratio(); }
};

/// The subject's wins, when made to take or barred from each of two cards.
struct PairTrial {
    std::size_t one = 0, other = 0; ///< gateways
    MetricTotal both, neither, only_one, only_other;
};

struct CardStudy {
    int players = 0;
    CardSurvey survey;
    std::vector<Peers> peers;
    MetricSums habits; ///< of free play
    /// A card that wins almost alone would make every other look dead. So once it is measured, all
    /// players are barred from it, and the others are tried without it.
    std::optional<std::size_t> set_aside;
    std::vector<CardTrial> trials; ///< by gateway
    std::vector<PairTrial> pairs;
    std::int64_t games = 0;
};

/// A card is hardly ever taken if fewer than this share of those who are offered it take it.
constexpr double hardly_ever = 0.05;

struct StudyRequest {
    const Game* game = nullptr;
    bots::ModelPtr model;
    std::uint64_t seed = 1;
    double scale = 1; ///< of its games
};

/// At the lowest player count that has rivals, where a card's effect shows most clearly. Nothing if
/// the schedule's time ran out or Ctrl-C was pressed.
std::optional<CardStudy> study_cards(const StudyRequest& request, const Forecast& forecast,
                                     const Schedule& schedule);

/// The experiment in which the subject alone, or in a co-operative game the whole table, plays as
/// `subject` among others like `rest`.
Experiment restricted_play(Batch rest, const bots::BotSpec& subject,
                           std::shared_ptr<const Gateways> gateways, bool cooperative);

} // namespace playproof::lab
