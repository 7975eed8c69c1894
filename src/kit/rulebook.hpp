#pragma once

#include "kit/job.hpp"

namespace playproof::kit {

/// One for each language that has a rulebook.
std::vector<Part> rulebook_parts(const Job& job);
/// The same, set on half pages and arranged to be folded.
std::vector<Part> booklet_parts(const Job& job);

} // namespace playproof::kit
