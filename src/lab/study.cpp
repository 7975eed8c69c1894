#include "lab/study.hpp"

#include "training/training.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace playproof::lab {
namespace {

using Kind = bots::Restriction::Kind;

constexpr double screening_budget = 4e6, cards_budget = 42e6, rare_budget = 12e6,
                 pairs_budget = 6e6;
constexpr double retraining_work = 2e6;
/// Of games in which the card is offered.
constexpr double most_trial_games = 1'500, fewest_trial_games = 150;
constexpr std::size_t most_retrained = 3;
/// A bar that costs less than this part of a fair chance is not worth training under.
constexpr double worth_retraining = 0.25;
/// One that still costs this part is on a card that overwhelms the rest.
constexpr double overwhelming = 0.8;

constexpr std::uint64_t trial_stream = 0x71, training_stream = 0x72;

class Student {
public:
    Student(const StudyRequest& request, const Forecast& forecast, Schedule schedule)
        : request_(request), cooperative_(forecast.cooperative()), schedule_(std::move(schedule)) {
        const std::vector<int>& counts = forecast.player_counts();
        study_.players = counts.front() == 1 && !cooperative_ ? counts[1] : counts.front();
        study_.survey = survey_cards(*request.game, study_.players, forecast,
                                     learned_bot(request.model), request.seed, schedule_.jobs);
        study_.peers = peers_of(study_.survey);
        study_.trials.resize(study_.survey.gateways.size());
        gateways_ = std::make_shared<const Gateways>(study_.survey.gateways);
        schedule_.fills_the_time = false;
    }

    std::optional<CardStudy> study() && {
        course_ = training::survey(*request_.game, study_.players);
        if (!course_) return std::nullopt;
        choose_cards();
        if (!cooperative_) screen_cards();
        try_cards(cards_, cards_budget, "Trying each card");
        if (!cooperative_) train_under_bars(most_retrained);
        try_rare_cards();
        try_pairs();
        if (is_cut_short_) return std::nullopt;
        return std::move(study_);
    }

private:
    const std::string& key_of(std::size_t card) const { return (*gateways_)[card].design.key; }
    bots::Restriction rule(std::size_t card, Kind kind) const {
        return (*gateways_)[card].restriction(kind);
    }

    /// For each of that many batches, so that a usual card is offered in enough of them.
    std::int64_t games_for(double budget, std::size_t batches) const {
        double offered = 0;
        for (const Gateway& gateway : *gateways_) offered += gateway.offered;
        offered = gateways_->empty()
                      ? 1
                      : std::max(offered / static_cast<double>(gateways_->size()), 0.05);
        const std::int64_t games = games_within(
            budget * request_.scale, study_.survey.work_per_game * static_cast<double>(batches),
            std::llround(fewest_trial_games),
            std::llround(most_trial_games * request_.scale / offered));
        return games + (study_.players - games % study_.players) % study_.players;
    }

    Experiment trial(const std::vector<bots::Restriction>& rules, const bots::ModelPtr& model,
                     std::int64_t games) const {
        bots::BotSpec rest = learned_bot(model_), subject = learned_bot(model);
        rest.restrictions = bars_on_all_;
        subject.restrictions = bars_on_all_;
        subject.restrictions.insert(subject.restrictions.end(), rules.begin(), rules.end());
        return restricted_play({.game = request_.game,
                                .players = study_.players,
                                .bots = {rest},
                                .seed = Random::derive(request_.seed, trial_stream),
                                .games = games,
                                .work_per_game = study_.survey.work_per_game},
                               subject, gateways_, cooperative_);
    }

    std::vector<Recording> play(const std::vector<Experiment>& experiments, const char* label) {
        if (is_cut_short_) return std::vector<Recording>(experiments.size());
        Schedule schedule = schedule_;
        if (!schedule.progress.empty()) schedule.progress = label;
        Recordings results = run_experiments(experiments, schedule);
        study_.games += results.games();
        is_cut_short_ = results.end >= RunEnd::out_of_time;
        return std::move(results.of);
    }

    /// The model after a little more training. In each game one seat keeps to one of those rules,
    /// among others who play as before; without any, all seats learn.
    bots::ModelPtr trained_under(std::vector<bots::Restriction> rules, double work) const {
        const bots::Model* rival = cooperative_ || rules.empty() ? nullptr : model_.get();
        return std::make_shared<const bots::Model>(training::train(
            {.courses = {*course_},
             .budget = {work * std::min(request_.scale, 1.0)},
             .seed = Random::derive(request_.seed, training_stream),
             .jobs = schedule_.jobs,
             .earlier = model_.get(),
             .company = {rival, std::move(rules), bars_on_all_},
             .progress = schedule_.progress.empty() ? "" : "Training under a bar"}));
    }

    /// Where there are too many for the budget, those that are offered most.
    void choose_cards() {
        cards_.resize(gateways_->size());
        std::iota(cards_.begin(), cards_.end(), 0);
        std::ranges::stable_sort(cards_, std::greater(),
                                 [&](std::size_t card) { return (*gateways_)[card].offered; });
        const double affordable =
            cards_budget * request_.scale / study_.survey.work_per_game / fewest_trial_games / 2;
        cards_.resize(
            static_cast<std::size_t>(std::min(static_cast<double>(cards_.size()), affordable)));
    }

    /// Plays freely, and then with a bar on each of those cards, and with each forced on the
    /// subject.
    void try_cards(const std::vector<std::size_t>& cards, double budget, const char* label) {
        games_ = games_for(budget, 2 * cards.size() + 1);
        std::vector<Experiment> experiments{trial({}, model_, games_)};
        experiments.front().watch.kept = {Metric::own_win, Metric::card_taken, Metric::card_takers,
                                          Metric::card_taken_when, Metric::answer};
        for (const std::size_t card : cards) {
            for (const Kind kind : {Kind::bar, Kind::take})
                experiments.push_back(trial({rule(card, kind)}, model_, games_));
        }
        const std::vector<Recording> results = play(experiments, label);
        free_play_ = results.front().sums;
        if (!study_.set_aside) study_.habits = free_play_;
        for (std::size_t at = 0; at < cards.size(); ++at) {
            const auto wins = [&](std::size_t batch) {
                return results[batch].sums.read(Metric::own_win, key_of(cards[at]));
            };
            study_.trials[cards[at]] = {wins(0), wins(2 * at + 1), wins(2 * at + 2)};
        }
    }

    /// Those that are taken from the table and have peers to be judged by. A card in the player's
    /// own hand has an obvious second best.
    std::vector<std::size_t> open_cards() const {
        std::vector<std::size_t> cards = cards_;
        std::erase_if(cards, [&](std::size_t card) {
            return (*gateways_)[card].is_own || study_.peers[card].alike.empty();
        });
        return cards;
    }

    /// Those open cards whose bar costs more than that part of a fair chance; the costliest first.
    std::vector<std::size_t> needed_cards(double part) const {
        const auto worth = [&](std::size_t card) { return study_.trials[card].worth().value(); };
        std::vector<std::size_t> cards = open_cards();
        std::erase_if(cards, [&](std::size_t card) {
            return !study_.trials[card].was_played() ||
                   worth(card) <= part * study_.trials[card].free.ratio().value();
        });
        std::ranges::stable_sort(cards, std::greater(), worth);
        return cards;
    }

    /// A first look, for a card to set aside.
    void screen_cards() {
        if (open_cards().empty()) return;
        try_cards(open_cards(), screening_budget, "Looking over the cards");
        if (needed_cards(overwhelming).empty()) return;
        train_under_bars(1);
        const std::vector<std::size_t> needed = needed_cards(overwhelming);
        if (needed.empty() || study_.peers[needed.front()].is_dearest || is_cut_short_) return;
        study_.set_aside = needed.front();
        std::erase(cards_, needed.front());
        bars_on_all_ = {rule(needed.front(), Kind::bar)};
        // Afresh, since the model has unlearnt every plan that lacks the card.
        model_ = nullptr;
        model_ = trained_under({}, 4 * retraining_work);
    }

    /// A bar alone overstates a card, where the bot has never learnt a second best.
    void train_under_bars(std::size_t most) {
        std::vector<std::size_t> cards = needed_cards(worth_retraining);
        cards.resize(std::min(cards.size(), most));
        for (const std::size_t card : cards) {
            if (is_cut_short_) return;
            const bots::ModelPtr model = trained_under({rule(card, Kind::bar)}, retraining_work);
            const MetricTotal wins =
                play({trial({rule(card, Kind::bar)}, model, games_)}, "Trying it again")
                    .front()
                    .sums.read(Metric::own_win, key_of(card));
            CardTrial& tried = study_.trials[card];
            if (wins.games > 0 && wins.ratio().value() > tried.barred.ratio().value())
                tried.barred = wins;
        }
    }

    void try_rare_cards() {
        std::vector<std::size_t> cards;
        std::vector<bots::Restriction> rules;
        for (const std::size_t card : cards_) {
            const Gateway& gateway = (*gateways_)[card];
            const auto takers = [&](const MetricSums& sums) {
                return sums.read(Metric::card_takers, key_of(card)).ratio().value();
            };
            if (!study_.trials[card].was_played() || !gateway.can_pass || gateway.is_given ||
                takers(free_play_) >= hardly_ever || takers(study_.habits) >= hardly_ever) {
                continue;
            }
            cards.push_back(card);
            rules.push_back(rule(card, Kind::take));
        }
        if (cards.empty() || is_cut_short_) return;
        const bots::ModelPtr model = trained_under(std::move(rules), 2 * retraining_work);
        const std::int64_t games = games_for(rare_budget, 2 * cards.size());
        std::vector<Experiment> experiments;
        for (const std::size_t card : cards) {
            for (const Kind kind : {Kind::take, Kind::forgo}) {
                experiments.push_back(trial({rule(card, kind)}, model, games));
            }
        }
        const std::vector<Recording> results = play(experiments, "Trying the cards that are left");
        for (std::size_t at = 0; at < cards.size(); ++at) {
            const auto wins = [&](std::size_t batch) {
                return results[batch].sums.read(Metric::own_win, key_of(cards[at]));
            };
            study_.trials[cards[at]].against_nothing = {wins(2 * at), wins(2 * at + 1)};
        }
    }

    void try_pairs() {
        auto pairs = study_.survey.hopeful_pairs;
        std::erase_if(pairs, [&](const auto& pair) {
            return pair.first == study_.set_aside || pair.second == study_.set_aside;
        });
        const std::int64_t games = games_for(pairs_budget, 4 * pairs.size() + 1);
        std::vector<Experiment> experiments;
        for (const auto& [one, other] : pairs) {
            for (const auto& [first, second] : {std::pair(Kind::take, Kind::take),
                                                {Kind::bar, Kind::bar},
                                                {Kind::take, Kind::bar},
                                                {Kind::bar, Kind::take}}) {
                experiments.push_back(
                    trial({rule(one, first), rule(other, second)}, model_, games));
            }
        }
        const std::vector<Recording> results = play(experiments, "Trying pairs");
        for (std::size_t at = 0; at < pairs.size(); ++at) {
            const auto wins = [&](std::size_t cell) {
                return results[4 * at + cell].sums.read(Metric::own_win);
            };
            study_.pairs.push_back(
                {pairs[at].first, pairs[at].second, wins(0), wins(1), wins(2), wins(3)});
        }
    }

    const StudyRequest& request_;
    bots::ModelPtr model_ = request_.model;
    std::vector<bots::Restriction> bars_on_all_;
    bool cooperative_;
    Schedule schedule_;
    CardStudy study_;
    std::shared_ptr<const Gateways> gateways_;
    std::optional<training::Course> course_;
    std::vector<std::size_t> cards_; ///< the gateways that are tried
    MetricSums free_play_;
    std::int64_t games_ = 0; ///< of each card's trials, which share their seeds
    bool is_cut_short_ = false;
};

} // namespace

Experiment restricted_play(Batch rest, const bots::BotSpec& subject,
                           std::shared_ptr<const Gateways> gateways, bool cooperative) {
    if (cooperative) {
        rest.bots = {subject};
    } else if (subject.restrictions.size() > rest.bots.front().restrictions.size()) {
        rest.challenger = subject;
    }
    return {
        std::move(rest),
        {.cooperative = cooperative, .kept = {Metric::own_win}, .gateways = std::move(gateways)}};
}

std::optional<CardStudy> study_cards(const StudyRequest& request, const Forecast& forecast,
                                     const Schedule& schedule) {
    return Student(request, forecast, schedule).study();
}

} // namespace playproof::lab
