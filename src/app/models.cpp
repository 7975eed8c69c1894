#include "app/models.hpp"

#include "base/files/outside_files.hpp"
#include "base/fingerprint.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "rules/script_facts.hpp"
#include "training/training.hpp"

#include <fmt/core.h>

namespace playproof::app {

fs::path model_path(const Project& project, const Selection& selection) {
    constexpr std::size_t longest_name = 40;
    std::string name = join(selection.variants, "-");
    if (!selection.settings.empty() || slug(name) != name || name.size() > longest_name) {
        name = Fingerprint().add(name).add(Value(selection.settings).to_toml()).hex();
    }
    return project.output / (name.empty() ? "learned.json" : "learned-" + name + ".json");
}

std::optional<bots::ModelFile> find_model(const fs::path& path) {
    if (std::error_code error; !fs::exists(path, error)) return std::nullopt;
    return bots::read_model(not_the_games(path));
}

void save_model(const Project& project, const bots::Model& model) {
    const Game& game = project.game;
    OutputFiles files(project.output_folder());
    files.write(model_path(project, game.selection),
                to_text(bots::ModelFile{model, game.name, rules::fingerprint(game)}));
    Diagnostics no_notes;
    files.commit(no_notes);
}

bots::ModelPtr kept_model(const Project& project) {
    const Game& game = project.game;
    const fs::path path = model_path(project, game.selection);
    std::optional<bots::ModelFile> kept = find_model(path);
    if (kept && kept->hash == rules::fingerprint(game)) {
        return std::make_shared<const bots::Model>(std::move(kept->model));
    }
    const int jobs = project.request.jobs;
    const training::TrainingPlan plan{
        .courses = training::courses_of(game, jobs), .jobs = jobs, .progress = "Training"};
    if (plan.courses.empty()) {
        // Rules that do not load are reported by the job itself.
        if (rules::Match(game, game.players.min).load_fault())
            return std::make_shared<const bots::Model>();
        show(stderr, "The learned bot has nothing to learn from, since no random game has both a "
                     "choice and an end. It plays at random.\n");
        return std::make_shared<const bots::Model>();
    }
    OutputFiles(project.output_folder()).expect({path});
    show(stderr,
         fmt::format("Training the learned bot{}. It is kept in {}.\n",
                     kept ? " afresh, since its model is of other rules, cards or options" : "",
                     path.string()));
    auto model = std::make_shared<const bots::Model>(training::train(plan));
    save_model(project, *model);
    return model;
}

void supply_model(const Project& project, runs::Bots& bots) {
    if (runs::need_a_model(bots)) runs::give_model(bots, kept_model(project));
}

} // namespace playproof::app
