#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace playproof {

/// Each target defines this.
void fuzz(std::string_view input);

/// A promise of the parser's, beyond not crashing.
inline void expect(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n", promise);
    std::abort();
}

} // namespace playproof

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    playproof::fuzz({size == 0 ? "" : reinterpret_cast<const char*>(data), size});
    return 0;
}
