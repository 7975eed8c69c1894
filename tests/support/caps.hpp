#pragma once

#include "base/text.hpp"
#include "support/support.hpp"

namespace playproof::test {

inline std::string times(std::string_view text, std::size_t count) {
    std::string all;
    all.reserve(text.size() * count);
    while (count-- > 0) all += text;
    return all;
}

/// Playproof, killed past that much processor time and failing past that much memory.
inline Run run_under_caps(const std::vector<std::string>& arguments, const fs::path& in_folder,
                          int seconds = 20, [[maybe_unused]] int mebibytes = 400) {
#ifdef __SANITIZE_ADDRESS__
    // The sanitizer reserves terabytes.
    const std::string caps = "-t " + std::to_string(10 * seconds);
#else
    const std::string caps =
        "-t " + std::to_string(seconds) + " -d " + std::to_string(mebibytes * 1024);
#endif
    std::vector<std::string> command{"bash", "-c", "ulimit " + caps + R"(; exec "$0" "$@")",
                                     program()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return run(command, in_folder);
}

} // namespace playproof::test
