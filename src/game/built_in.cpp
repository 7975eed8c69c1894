#include "game/built_in.hpp"

#include "base/place.hpp"

#include <algorithm>

namespace playproof {
namespace {

std::vector<std::string> built_in_names(const fs::path& folder, std::string_view extension) {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : built_in_layout_files()) {
        const fs::path path(file.path);
        if (path.parent_path() == folder && path.extension() == extension)
            names.push_back(path.stem().string());
    }
    std::ranges::sort(names);
    return names;
}

} // namespace

std::vector<std::string> built_in_layouts() { return built_in_names("", ".toml"); }

std::vector<std::string> built_in_page_layouts() { return built_in_names("kit", ".toml"); }

std::vector<std::string> built_in_icons() { return built_in_names("icons", ".svg"); }

std::string_view built_in_layout_text(std::string_view name) {
    const EmbeddedFile* file = find_embedded(built_in_layout_files(), std::string(name) + ".toml");
    return file ? file->bytes : std::string_view();
}

} // namespace playproof
