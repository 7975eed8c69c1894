#include "app/train.hpp"

#include "app/models.hpp"
#include "app/play_settings.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "lab/forecast.hpp"
#include "playtest/fault_findings.hpp"
#include "report/common.hpp"
#include "training/training.hpp"

#include <fmt/core.h>

namespace playproof::app {
namespace {

/// A model that knows less of a game than this is of another game, not of an earlier draft.
constexpr double least_known = 0.7;
constexpr std::int64_t most_trial_games = 400;
constexpr double trial_work = 0.3e6;

struct Start {
    std::optional<bots::ModelFile> file;
    fs::path path;
};

/// The model of this selection, or else of the game without any.
Start earlier_model(const Project& project, const std::vector<training::Course>& courses,
                    Diagnostics& diagnostics) {
    for (const Selection& selection : {project.game.selection, Selection()}) {
        const fs::path path = model_path(project, selection);
        std::optional<bots::ModelFile> file = find_model(path);
        if (!file) continue;
        if (training::known_share(file->model, courses.front()) >= least_known)
            return {std::move(file), path};
        diagnostics.note(Code::foreign_model,
                         "this model is of a game too unlike this one, so training starts afresh",
                         place_of_file(path));
        break;
    }
    return {};
}

/// One seat against random players, or a whole table of a co-operative game, at each player count.
std::vector<lab::Experiment> trials_of(const bots::ModelPtr& model,
                                       const std::vector<training::Course>& courses,
                                       std::uint64_t seed) {
    const bool cooperative = model->reward.is_cooperative;
    std::vector<lab::Experiment> trials;
    for (const training::Course& course : courses) {
        runs::Batch batch{.game = course.game, .players = course.players, .seed = seed};
        batch.bots = {cooperative ? lab::learned_bot(model) : bots::BotSpec()};
        if (!cooperative) batch.challenger = lab::learned_bot(model);
        batch.games = lab::games_within(trial_work, course.work_per_game, 20, most_trial_games);
        trials.push_back(
            {batch,
             {.cooperative = cooperative, .kept = {lab::Metric::win_rate, lab::Metric::bot_win}}});
    }
    return trials;
}

void tell_strength(const Project& project, const bots::ModelPtr& model,
                   const std::vector<training::Course>& courses, Outcome& outcome) {
    const bool cooperative = model->reward.is_cooperative;
    const std::vector<lab::Experiment> trials = trials_of(model, courses, project.request.seed);
    const lab::Recordings results = lab::run_experiments(trials, {.jobs = project.request.jobs});
    report::Rows rows{{cooperative ? "A table of it" : "Against random players", "Games", "Wins"}};
    Value wins = Value::List{};
    for (std::size_t at = 0; at < trials.size(); ++at) {
        const auto share = estimate_of(results.of[at].sums,
                                       cooperative ? lab::Metric::win_rate : lab::Metric::bot_win);
        if (!share) continue;
        const int players = trials[at].batch.players;
        rows.push_back({counted(players, "player"), thousands(share->games),
                        to_text(*share, runs::FigureUnit::share)});
        wins.push(report::estimate_json(*share).set("players", players));
    }
    outcome.text += '\n' + report::headed_table(rows, "lrr", project.request.colour);
    outcome.json.set("cooperative", cooperative).set("wins", std::move(wins));
}

} // namespace

Outcome train(const Project& project, const TrainSettings& settings, Diagnostics& diagnostics) {
    const Game& game = project.game;
    const Request& request = project.request;
    refuse_game_without_rules(game, diagnostics);
    if (diagnostics.refused()) return {};
    if (const rules::Match match(game, game.players.min); match.load_fault()) {
        diagnostics.add(playtest::describe_fault(*match.load_fault()));
        return {};
    }
    training::TrainingPlan plan{.courses = training::courses_of(game, request.jobs),
                                .seed = request.seed,
                                .jobs = request.jobs,
                                .progress = "Training"};
    if (plan.courses.empty()) {
        diagnostics.error(
            Code::nothing_to_learn,
            "no random game has both a choice and an end, so a bot has nothing to learn from",
            {game.rules}, "run playproof check, which says what stops the games");
        return {};
    }
    if (settings.time || request.games)
        plan.budget = {.games = request.games, .seconds = settings.time};
    const fs::path path = model_path(project, game.selection);
    const Start start =
        settings.afresh ? Start() : earlier_model(project, plan.courses, diagnostics);
    OutputFiles(project.output_folder()).expect({path});
    if (start.file) plan.earlier = &start.file->model;
    const std::vector<training::Course> all_counts = plan.courses;
    const auto is_asked = [&](const training::Course& course) {
        return course.players == request.players;
    };
    if (const auto asked = std::ranges::find_if(all_counts, is_asked); asked != all_counts.end()) {
        // The model serves every player count, so the others keep a share.
        plan.courses.insert(plan.courses.end(), 3 * all_counts.size() - 3, *asked);
    }

    const GracefulStop graceful;
    const auto model = std::make_shared<const bots::Model>(training::train(plan));
    save_model(project, *model);
    lab::note_interruption(diagnostics);
    const std::int64_t earlier = start.file ? start.file->model.games : 0;
    Outcome outcome{fmt::format("{}: trained on {}{}, and kept in {}\n", game.name,
                                counted(model->games - earlier, "game"),
                                start.file ? fmt::format(" after the {} of {}", thousands(earlier),
                                                         start.path.filename().string())
                                           : "",
                                path.string()),
                    Value::Map{{"game", game.name},
                               {"model", path.string()},
                               {"games", model->games - earlier},
                               {"earlier_games", earlier},
                               {"fingerprint", model->fingerprint()}}};
    tell_strength(project, model, all_counts, outcome);
    return outcome;
}

} // namespace playproof::app
