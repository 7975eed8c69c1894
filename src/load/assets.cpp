#include "base/files/read_file.hpp"
#include "base/files/typed_path.hpp"
#include "base/text.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::load {
namespace {

std::vector<fs::path> files_below(const fs::path& folder, const std::vector<std::string>& endings) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const fs::path& path = entry->path();
        // macOS leaves a "._name" beside each file on other systems' disks.
        const bool hidden = path.filename().string().starts_with('.');
        if (!hidden && std::ranges::count(endings, lower(path.extension().string())) > 0) {
            files.push_back(path.lexically_normal());
        }
    }
    std::ranges::sort(files);
    return files;
}

} // namespace

SourcePtr read_named_source(Game& game, const fs::path& path, const Place& named_at,
                            Diagnostics& diagnostics, std::string_view if_missing) {
    game.files.push_back(path);
    try {
        return read_source(path, named_at);
    } catch (const Failure& failure) {
        Diagnostic& refusal = diagnostics.add(failure.diagnostic());
        if (std::error_code error; !if_missing.empty() && !fs::exists(path, error))
            refusal.hint = if_missing;
        return nullptr;
    }
}

SourcePtr read_source_at(Game& game, KeyReader& keys, std::string_view key,
                         Diagnostics& diagnostics) {
    const auto typed = keys.text(key);
    if (!typed) return nullptr;
    const Place place = keys.place_of(key);
    return read_named_source(game, resolve_path(place, *typed), place, diagnostics);
}

void find_icons_and_fonts(Game& game) {
    std::vector<fs::path> icons = files_below(typed_path("icons", game.folder), picture_endings());
    // Of two with one name the later wins, so a PNG beats other pixels, and an SVG beats all.
    std::ranges::stable_sort(icons, {}, [](const fs::path& file) {
        const std::string ending = lower(file.extension().string());
        return std::pair(ending == ".svg", ending == ".png");
    });
    for (const fs::path& file : icons) {
        game.icons[file.stem().string()] = {file, place_of_file(file)};
        game.files.push_back(file);
    }
    game.fonts = files_below(typed_path("fonts", game.folder), {".ttf", ".otf", ".ttc"});
    game.files.insert(game.files.end(), game.fonts.begin(), game.fonts.end());
}

void read_icons(Game& game, KeyReader& root, Diagnostics& diagnostics) {
    for (const Field& icon : read_strings(root, "icons")) {
        const fs::path file = resolve_path(icon.place, icon.text());
        game.files.push_back(file);
        game.icons[icon.name] = {file, icon.place};
        if (std::error_code error; fs::is_regular_file(file, error)) continue;
        diagnostics.refuse(Code::missing_file, fmt::format("\"{}\" does not exist", file.string()),
                           icon.place, missing_file_hint(file));
    }
}

} // namespace playproof::load
