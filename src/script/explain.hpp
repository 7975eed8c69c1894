#pragma once

#include "script/sandbox.hpp"

namespace playproof::script {

/// For an error that the script raised itself.
constexpr std::string_view plain_error_hint = "the script stopped at this line";

/// One of Lua's own error messages, with its place taken out and a hint added.
Mistake explain_error(std::string_view raw, std::string_view source);
/// Likewise for one from compiling `source`.
Mistake explain_syntax(std::string_view raw, std::string_view source);

/// For a global that has no value. `known` are those that do.
Mistake explain_unknown_name(std::string_view name, const std::vector<std::string>& known);

} // namespace playproof::script
