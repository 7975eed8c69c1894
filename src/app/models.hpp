#pragma once

#include "app/project.hpp"
#include "bots/learned/model_file.hpp"
#include "runs/scheduler.hpp"

// The model that `learned` and `expert` play by is kept in the output folder.

namespace playproof::app {

/// Each choice of variants and settings has its own.
fs::path model_path(const Project& project, const Selection& selection);
/// Nothing if there is no such file. Throws a Failure if it cannot be used.
std::optional<bots::ModelFile> find_model(const fs::path& path);
void save_model(const Project& project, const bots::Model& model);

/// The one that is kept, if it is of the game as it is now. Otherwise one is trained and kept, with
/// a word on stderr. That always starts afresh from one seed, so a result does not depend on what
/// was run before.
bots::ModelPtr kept_model(const Project& project);
/// Gives it to those of the bots that need one.
void supply_model(const Project& project, runs::Bots& bots);

} // namespace playproof::app
