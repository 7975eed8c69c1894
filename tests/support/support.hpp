#pragma once

#include "game/game.hpp"

#include <doctest/doctest.h>

#include <ostream>

namespace playproof {

inline std::ostream& operator<<(std::ostream& out, const Value& value) {
    return out << (value.is_nothing() ? "nothing" : value.to_toml());
}

inline std::ostream& operator<<(std::ostream& out, Length length) {
    return out << length.pt() << "pt";
}

} // namespace playproof

namespace playproof::test {

fs::path repository();
/// The `playproof` of this build.
fs::path program();

/// A temporary folder, deleted with this object.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    const fs::path& path() const { return path_; }
    fs::path operator/(const fs::path& name) const { return path_ / name; }
    /// Makes any folders on the way, and returns the whole path.
    fs::path write(const fs::path& name, std::string_view bytes) const;
    std::string read(const fs::path& name) const;
    /// Every file below it, relative and sorted.
    std::vector<std::string> files() const;

private:
    fs::path path_;
};

struct Run {
    int exit_code = 0; ///< 128 plus the number of a fatal signal
    std::string out, err;

    Value json() const;
};

/// Runs a program from PATH, without a shell, and waits for it.
Run run(const std::vector<std::string>& command, const fs::path& in_folder = {},
        std::string_view input = {});
Run run_playproof(std::vector<std::string> arguments, const fs::path& in_folder = {},
                  std::string_view input = {});

/// Fails the test, showing the diagnostics, if the game is refused.
Game load_or_fail(const fs::path& path, const Selection& selection = {});

std::vector<std::string> codes(const Diagnostics& diagnostics);
/// The entries with that code among the "findings" of a command's JSON.
Value::List findings(const Value& json, std::string_view code);
bool contains(std::string_view text, std::string_view part);

} // namespace playproof::test

/// Shows both texts when it fails.
#define CHECK_CONTAINS(text, part)                                                                 \
    [](std::string_view whole_text, std::string_view wanted_part) {                                \
        CHECK_MESSAGE(::playproof::test::contains(whole_text, wanted_part),                        \
                      std::string(wanted_part), " is not in:\n", std::string(whole_text));         \
    }(text, part)
