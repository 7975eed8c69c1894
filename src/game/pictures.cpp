#include "game/pictures.hpp"

#include "base/files/read_file.hpp"
#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "game/cell_extras.hpp"

#include <algorithm>

namespace playproof {
namespace {

/// "fox.png" for "https://host/art/fox.png?size=2".
std::string_view last_segment(std::string_view address) {
    address = address.substr(0, address.find_first_of("?#"));
    return address.substr(address.rfind('/') + 1);
}

bool is_heading_of_art(const std::string& name) {
    static const auto art = split("art artwork image img picture illustration photo", ' ');
    std::vector<std::string> words = split(lower(name), '_');
    if (words.size() > 1 && (words.back() == "url" || words.back() == "link")) words.pop_back();
    return !words.empty() && std::ranges::count(art, words.back()) > 0;
}

} // namespace

bool is_address(std::string_view text) {
    if (!text.starts_with('h') && !text.starts_with('H')) return false;
    const std::string start = lower(text.substr(0, text.substr(0, 6).find(':') + 1));
    return (start == "http:" || start == "https:") && text.substr(start.size()).starts_with("//") &&
           text.find('\n') == std::string_view::npos;
}

fs::path picture_file(const Place& typed_at, std::string_view typed) {
    return is_address(typed) ? fs::path(typed) : resolve_path(typed_at, typed);
}

fs::path pulled_picture(std::string_view address) {
    constexpr std::size_t longest_stem = 40;
    const fs::path segment = last_segment(address);
    std::string name;
    for (const char c : segment.stem().string().substr(0, longest_stem))
        name += is_name_char(c) ? c : '-';
    name += (name.empty() ? "" : "-") + Fingerprint().add(address).hex();
    // Pictures are read by their content, so an address need not say what format it gives.
    name += names_a_picture(segment.native()) ? lower(segment.extension().string()) : ".img";
    return fs::path("pulled") / name;
}

bool shows_picture(const Field& field) {
    if (field.extras && (field.extras->picture || field.extras->is_picture_address)) return true;
    if (!field.value.is_text()) return false;
    const std::string_view text = trim(field.value.text());
    if (is_address(text))
        return names_a_picture(last_segment(text)) || is_heading_of_art(field.name);
    return names_a_picture(text) && text.find("://") == std::string_view::npos;
}

bool picture_is_at_hand(const Field& field) {
    if (field.extras && field.extras->picture) return true;
    const std::string text(trim(field.text()));
    std::error_code ignored;
    return !is_address(text) && fs::exists(resolve_path(field.place, text), ignored);
}

} // namespace playproof
