#pragma once

#include "lab/tune.hpp"

namespace playproof::report {

/// It ends with the TOML to paste.
std::string tune_text(const lab::TunePlan& plan, const lab::Tuning& tuning, bool colour);
Value tune_json(const lab::TunePlan& plan, const lab::Tuning& tuning);

} // namespace playproof::report
