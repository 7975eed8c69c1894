#pragma once

#include "lab/balance.hpp"

// The steps of `assess_balance`.

namespace playproof::lab {

using Tone = Conclusion::Tone;
/// One bot's sums, by player count.
using SumsByCount = std::vector<const MetricSums*>;

MetricTotal pooled(const SumsByCount& by_count, Metric metric, std::string_view subject = {});
/// What `metric`'s sum would be if those it counts won as often as any seat at their player count.
Sample wins_by_chance(const SumsByCount& by_count, Metric metric, std::string_view subject);

void add_card_figures(Balance& balance, const SumsByCount& main, const SumsByCount& random,
                      Claims& claims);
/// Once the claims are settled.
void judge_cards(Balance& balance);

// These need the balance's study.
void add_study_figures(Balance& balance, Claims& claims);
/// Of a gateway whose trials were played, once the claims are settled.
std::vector<Remark> judge_studied_card(const Balance& balance, std::size_t card);
/// What any player has, or lacks if that is less; but at least a fifth.
double fair_chance(const Balance& balance);
/// The subject of its `Metric::pair_effect`.
std::string pair_name(const CardStudy& study, const PairTrial& pair);

/// Empty if the card has no number to vary.
std::string tune_command(const Balance& balance, const CardVerdict& card);
bool is_bot_too_weak(const Balance& balance);

/// Adds a conclusion that only describes the games.
Conclusion& describe(Balance& balance, std::string code, Tone tone, std::string headline,
                     std::string evidence);
/// Adds one that says that something is not chance.
void claim(Balance& balance, std::string code, Tone tone, std::string headline,
           std::string evidence);

void conclude_on_cards(Balance& balance);
void conclude_on_players(Balance& balance);
/// On teams, and on matchups.
void conclude_on_sides(Balance& balance);
void conclude_on_play(Balance& balance);
/// How the bot plays, whether one plan crowds out the others, and pairs of cards.
void conclude_on_plans(Balance& balance);
/// It goes before all others.
void conclude_on_trust(Balance& balance);

/// "54.1%".
std::string stated(const BalanceFigure& figure);
/// "(52.0% to 56.2%; 1,200 games, greedy)", to end the clause that states it.
std::string backing(const BalanceFigure& figure);

} // namespace playproof::lab
