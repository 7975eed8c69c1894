#pragma once

#include "app/print.hpp"
#include "cli/command.hpp"

namespace playproof::cli {

/// The flags that `print` and `build` share.
std::vector<Flag> print_flags();
app::PrintOptions print_options(const Arguments& arguments);

} // namespace playproof::cli
