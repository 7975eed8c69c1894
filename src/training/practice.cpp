#include "training/practice.hpp"

#include "bots/evaluator.hpp"
#include "bots/learned/row_math.hpp"

#include <numeric>

namespace playproof::training {

using namespace table;
using bots::hidden_units;
using bots::joint_units;
using bots::units;

namespace {

constexpr std::uint64_t games_to_survey = 24;
/// Of one game, which keeps its memory near 10 MB.
constexpr std::size_t most_signals = 1'000'000;
constexpr std::size_t moves_per_sample = 8;
// Of all games.
constexpr double restrained_share = 0.2, wayward_share = 0.12;

// What things cost, in the units of `Budget::work`.
constexpr double work_per_line = 0.1, work_per_decision = 0.25, work_per_option = 0.02;
constexpr double work_per_draw = 0.04, work_per_signal = 0.03, work_per_change = 0.35;
constexpr double work_per_game = 3, work_per_card = 0.01, work_per_runaway = 1e6;

bool ran_away(const MatchState& match) {
    return match.status() == Status::stopped && match.faults().back().costly;
}

} // namespace

std::optional<Course> survey(const Game& game, int players) {
    rules::Match match(game, players);
    std::vector<std::int64_t> lines;
    match.count_lines(&lines);
    const std::int64_t top_level = std::reduce(lines.begin(), lines.end());
    std::int64_t decisions = 0, longest = 0;
    bool can_choose = false;
    Random random(1);
    for (std::uint64_t seed = 0; seed < games_to_survey && decisions < 100'000; ++seed) {
        match.start(seed);
        if (!match.over()) {
            bots::Rollout rollout(match, random, game.limits.decisions);
            match.choose(rollout.choose(match), &rollout);
        }
        if (ran_away(match)) break;
        const Result& result = match.result();
        decisions += result.decisions;
        can_choose = can_choose || result.decisions > result.forced;
        if (match.status() == Status::finished) longest = std::max(longest, result.decisions);
    }
    if (longest == 0 || !can_choose) return std::nullopt;
    const auto run = static_cast<double>(std::reduce(lines.begin(), lines.end()) - top_level);
    const double each = work_per_decision + work_per_line * run / static_cast<double>(decisions);
    return Course{&game,
                  players,
                  each,
                  each * static_cast<double>(longest),
                  std::max<std::int64_t>(1'000, 5 * longest),
                  !match.catalogue().counters.empty()};
}

Practice::Practice(const Course& course, const Model& pupil, const Company& company)
    : course_(course), model_(pupil), company_(company), match_(*course.game, course.players),
      pupil_(pupil, match_), slopes_(pupil_.inputs()), house_(match_, company.bars_on_all) {
    if (company.rival) rival_.emplace(*company.rival, match_);
}

void Practice::run(const Exercise& exercise, Lesson& lesson) {
    exercise_ = exercise;
    random_ = Random(exercise.seed);
    value_slope_ = {};
    pupil_.tidy();
    lesson = {.changes = std::move(lesson.changes)};
    // A game without a choice still counts for one, so that the exercise ends.
    while (lesson.games < exercise.games && lesson.decisions + lesson.games < exercise.decisions) {
        play_game(lesson);
        if (ran_away(match_)) break;
    }
    slopes_.hand_over(lesson);
    lesson.changes.push_back({bots::value_row, value_slope_});
    lesson.work += work_per_change * static_cast<double>(lesson.changes.size());
}

/// Now and then one seat is barred from a card or made to take it. So the bot learns a second best,
/// and how to use cards that it would not choose.
void Practice::pick_restraint() {
    using Kind = bots::Restriction::Kind;
    const auto any_of = [&](const auto& list) -> const auto& {
        return list[random_.below(static_cast<std::uint32_t>(list.size()))];
    };
    const std::vector<CardFace>& faces = match_.catalogue().faces;
    std::vector<bots::Restriction> rules;
    if (!company_.restrictions.empty() && (rival_ || random_.below(3) == 0)) {
        rules = {any_of(company_.restrictions)};
    } else if (exercise_.is_lesson && !rival_ && !faces.empty() &&
               random_.fraction() < restrained_share) {
        const Kind kind = random_.below(2) == 0 ? Kind::bar : Kind::take;
        const CardFace& face = any_of(faces);
        rules = {{kind, face.deck->id, bots::design_id(*face.card)}};
    }
    if (rules.empty()) {
        restraint_.reset();
    } else {
        restraint_.emplace(match_, std::move(rules));
    }
}

std::size_t Practice::choose(const MatchState& match) {
    const Decision& decision = match.decision();
    if (match.result().decisions >= course_.most_decisions || signals_ > most_signals) return pause;
    if (decision.count() == 1) return 0;
    const bool is_wayward = decision.seat != own_seat_ && waywardness_ > 0;
    house_.allow(bots::every_option(decision, options_));
    if (is_wayward && random_.fraction() < waywardness_) {
        return options_[random_.below(static_cast<std::uint32_t>(options_.size()))];
    }
    if (restraint_ && decision.seat == own_seat_) restraint_->allow(options_);
    if (options_.size() == 1) return options_.front();
    const bool is_rivals = rival_ && decision.seat != own_seat_;
    bots::Learner& learner = is_rivals ? *rival_ : pupil_;
    const bots::Glance& glance = learner.weigh(options_, random_);
    bots::Network& network = learner.network();
    const bool is_learnt_from = exercise_.is_lesson && !is_rivals && !is_wayward;
    const float sharpness = is_learnt_from ? 1 : bots::play_sharpness;
    const std::size_t chosen = bots::draw_by(network.chances(sharpness), random_);
    signals_ += glance.signals.size();
    if (!is_learnt_from) return options_[chosen];
    if (made_ == moves_.size()) moves_.emplace_back();
    Move& move = moves_[made_++];
    move.glance = glance;
    move.layer = network.layer();
    move.seat = decision.seat;
    move.chosen = chosen;
    move.value = network.value();
    return options_[chosen];
}

void Practice::play_game(Lesson& lesson) {
    made_ = signals_ = 0;
    own_seat_ = id<Seat>(random_.below(static_cast<std::uint32_t>(course_.players)));
    pick_restraint();
    // Players who never err would leave it helpless against those who do.
    const bool meets_the_wayward = exercise_.is_lesson && !rival_ &&
                                   !model_.reward.is_cooperative &&
                                   random_.fraction() < wayward_share;
    waywardness_ = !meets_the_wayward ? 0 : random_.below(2) == 0 ? 1 : 0.25;
    if (rival_) rival_->tidy();
    match_.start(random_.next(), this);
    const Result& result = match_.result();
    ++lesson.games;
    lesson.decisions += exercise_.is_lesson ? static_cast<std::int64_t>(made_) : result.decisions;
    lesson.work += work_per_game + (ran_away(match_) ? work_per_runaway : 0) +
                   course_.work_per_decision * static_cast<double>(result.decisions) +
                   work_per_card * static_cast<double>(match_.catalogue().cards.size()) +
                   work_per_option * static_cast<double>(result.options) +
                   work_per_draw * static_cast<double>(match_.tape().draws.size()) +
                   work_per_signal * static_cast<double>(signals_);
    std::vector<float> earned = rewards(lesson);
    ++lesson.rewards;
    lesson.seats += rival_ || waywardness_ > 0 ? 1 : course_.players;
    lesson.reward_sum += earned[index(own_seat_)];
    learn_from_game(std::move(earned), lesson);
}

std::vector<float> Practice::rewards(Lesson& lesson) {
    std::vector<float> earned(static_cast<std::size_t>(course_.players), -1);
    if (match_.status() != Status::finished) return earned;
    const Result& result = match_.result();
    lesson.is_divided |= !result.winners.empty() && result.winners.count() < course_.players;
    bots::read_final_scores(match_, scores_);
    for (std::size_t seat = 0; seat < earned.size(); ++seat) {
        const bots::Reward& reward = model_.reward;
        earned[seat] =
            static_cast<float>(reward.of(result, course_.players, scores_, id<Seat>(seat)));
        if (scores_.empty()) continue;
        const double lead = reward.lead(result, scores_, id<Seat>(seat));
        ++lesson.leads;
        lesson.lead_sum += lead;
        lesson.lead_squares += lead * lead;
    }
    return earned;
}

/// `ahead` is what each seat may expect after the move in hand, going back from the end.
void Practice::learn_from_game(std::vector<float> ahead, Lesson& lesson) {
    for (std::size_t at = made_; at-- > 0;) {
        const Move& move = moves_[at];
        float& expected = ahead[index(move.seat)];
        const float advantage = expected - move.value;
        expected = move.value + exercise_.foresight * advantage;
        lesson.advantage_squares += advantage * advantage;
        learn_from(move, advantage / exercise_.advantage_spread);
        if (random_.below(moves_per_sample) == 0) slopes_.sample(move.glance.view());
    }
}

void Practice::learn_from(const Move& move, float advantage) {
    bots::Network& network = pupil_.network();
    network.weigh_again(move.glance, move.layer);
    const std::span<const float> chances = network.chances(1);
    const std::vector<float>& scores = network.scores();
    float usual_score = 0;
    for (std::size_t option = 0; option < chances.size(); ++option) {
        usual_score += chances[option] * scores[option];
    }
    const auto layer = units(move.layer);
    const auto signs = units(bots::Network::joint_signs()).tail<joint_units>();
    Row view_slope;
    if (const std::uint32_t row = model_.find(bots::value_row); row != Model::no_row) {
        units(view_slope) = advantage * units(model_.row(row));
    }
    units(value_slope_).head<hidden_units>() += advantage * layer.head<hidden_units>();
    for (std::size_t option = 0; option < chances.size(); ++option) {
        const float chance = chances[option];
        const float pull = advantage * ((option == move.chosen ? 1.0F : 0.0F) - chance) -
                           exercise_.curiosity * chance * (scores[option] - usual_score);
        if (std::abs(pull) < 1e-4F) continue;
        const auto offer = units(network.offers()[option]);
        Row slope;
        units(slope).head<hidden_units>() = pull * layer.head<hidden_units>();
        units(slope).tail<joint_units>() =
            pull * signs * bots::is_positive(layer.tail<joint_units>() + offer.tail<joint_units>());
        slopes_.add(move.glance.option(option), slope);
        units(view_slope).head<hidden_units>() += pull * offer.head<hidden_units>();
        units(view_slope).tail<joint_units>() += units(slope).tail<joint_units>();
    }
    units(view_slope).head<hidden_units>() *= bots::is_positive(layer.head<hidden_units>());
    view_slope.values[0] = 0;
    slopes_.add(move.glance.view(), view_slope);
}

} // namespace playproof::training
