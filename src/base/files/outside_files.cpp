#include "base/files/outside_files.hpp"

#include "base/diagnostic.hpp"
#include "base/installation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <set>

namespace playproof {
namespace {

struct Bounds {
    std::mutex lock;
    fs::path folder; ///< empty until a game is opened
    bool is_confined = false;
    std::set<fs::path> exempt, outside;
};

thread_local int exemptions_in_force = 0;

Bounds& bounds() {
    static Bounds of_process;
    return of_process;
}

/// The shipped games are in cards/NAME, and their scripts in rules-check/NAME.
bool is_shipped_script(const fs::path& file, const fs::path& game) {
    const fs::path shelf = game.parent_path();
    return shelf.filename() == "cards" && file.extension() == ".lua" &&
           is_within(file, shelf.parent_path() / "rules-check" / game.filename());
}

bool is_installed_profile(const fs::path& file) {
    return file.extension() == ".icc" &&
           (is_within(file, "/usr/share") ||
            (!bundle_folder().empty() && is_within(file, bundle_folder())));
}

/// Where the file really is, if that is outside. The caller holds the lock.
std::optional<fs::path> place_outside(const fs::path& file) {
    const fs::path& folder = bounds().folder;
    if (folder.empty() || exemptions_in_force > 0 || bounds().exempt.contains(file))
        return std::nullopt;
    fs::path real = real_path(file);
    if (is_within(real, folder) || is_shipped_script(real, folder) || is_installed_profile(real))
        return std::nullopt;
    return real;
}

} // namespace

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path whole = fs::absolute(path, error);
    fs::path real = fs::weakly_canonical(whole, error);
    if (error) real = whole.lexically_normal();
    return real.has_filename() ? real : real.parent_path();
}

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

void enter_game_folder(const fs::path& folder, bool confine) {
    const std::scoped_lock lock(bounds().lock);
    bounds().folder = real_path(folder);
    bounds().is_confined = confine;
    bounds().outside.clear();
}

const fs::path& not_the_games(const fs::path& file) {
    const std::scoped_lock lock(bounds().lock);
    return *bounds().exempt.insert(file).first;
}

NotTheGames::NotTheGames() { ++exemptions_in_force; }
NotTheGames::~NotTheGames() { --exemptions_in_force; }

bool is_out_of_bounds(const fs::path& file) {
    const std::scoped_lock lock(bounds().lock);
    return bounds().is_confined && place_outside(file);
}

void admit_file(const fs::path& file, const Place& named_at) {
    const std::scoped_lock lock(bounds().lock);
    const std::optional<fs::path> real = place_outside(file);
    if (!real) return;
    if (bounds().is_confined) {
        throw Failure(
            Code::outside_file,
            fmt::format("\"{}\" leads outside the game's folder, so --confine refuses it",
                        file.string()),
            named_at.source ? named_at : place_of_file(file),
            "copy the file into the game's folder, or leave out --confine if you trust the game");
    }
    if (std::error_code error; fs::is_regular_file(*real, error)) bounds().outside.insert(*real);
}

std::vector<fs::path> outside_files() {
    const std::scoped_lock lock(bounds().lock);
    return {bounds().outside.begin(), bounds().outside.end()};
}

} // namespace playproof
