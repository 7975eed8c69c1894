#pragma once

#include "bots/learned/model.hpp"

namespace playproof::bots {

struct ModelFile {
    Model model;
    std::string game; ///< its name, for whoever opens the file
    std::string hash; ///< the `rules::fingerprint` of the game that it was last trained on
};

/// JSON, with a format number and a checksum.
std::string to_text(const ModelFile& file);
/// Throws a Failure if it is no model, is damaged, or is of a later format.
ModelFile read_model(const fs::path& path);

} // namespace playproof::bots
