#pragma once

#include "base/code.hpp"

namespace playproof {

/// What a script did wrong. Thrown while a script runs, it ends that run.
struct Mistake {
    std::string message;
    std::string hint;
    Code code = Code::script_error;
    std::string chunk; ///< the name that the script was loaded under
    int line = 0;
    bool costly = false; ///< a limit was reached
};

} // namespace playproof
