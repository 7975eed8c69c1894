#include "base/invariant.hpp"

#include <cstdio>
#include <cstdlib>

namespace playproof {

const bool checks_invariants = std::getenv("PLAYPROOF_INVARIANTS") != nullptr;

void invariant_broken(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: a broken invariant: %s\n", file, line, condition);
    std::abort();
}

} // namespace playproof
