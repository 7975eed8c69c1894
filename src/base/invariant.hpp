#pragma once

/// States what the program relies on. It is checked only while the environment has
/// PLAYPROOF_INVARIANTS, as it does in every test, so the tests run the build that users get.
/// Never use it for what a user's file could break: that is a diagnostic.
#define PLAYPROOF_ASSERT(condition)                                                                \
    (!::playproof::checks_invariants || (condition)                                                \
         ? void()                                                                                  \
         : ::playproof::invariant_broken(#condition, __FILE_NAME__, __LINE__))

namespace playproof {

extern const bool checks_invariants;

[[noreturn]] void invariant_broken(const char* condition, const char* file, int line);

} // namespace playproof
