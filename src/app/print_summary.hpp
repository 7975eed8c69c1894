#pragma once

#include "app/project.hpp"
#include "kit/manifest.hpp"

namespace playproof::app {

/// What a print wrote and removed, and with `--since` what is left to do at the table.
Outcome summarise_print(const Project& project, const kit::Settings& settings,
                        const std::vector<kit::KitPart>& parts,
                        const std::optional<kit::Changes>& changes,
                        const std::vector<std::string>& removed);

} // namespace playproof::app
