#pragma once

#include "app/print.hpp"
#include "cli/command.hpp"

namespace playproof::cli {

/// The flags that `print` and `build` share.
std::vector<Flag> print_flags();
app::PrintOptions print_options(const Arguments& arguments);
/// From a repeated flag, each of which may list several.
std::vector<std::string> names_given(const Arguments& arguments, const std::string& flag);

} // namespace playproof::cli
