#include "base/entities.hpp"

#include "base/text.hpp"

#include <glib.h>
#include <md4c-html.h>

#include <array>
#include <charconv>

namespace playproof {
namespace {

/// md4c lends its table of names only through its HTML writer.
std::string decode_name(std::string_view entity) {
    std::string html;
    const auto keep = [](const MD_CHAR* text, MD_SIZE size, void* out) {
        static_cast<std::string*>(out)->append(text, size);
    };
    md_html(entity.data(), static_cast<MD_SIZE>(entity.size()), keep, &html, 0, 0);
    constexpr std::string_view start = "<p>", end = "</p>\n";
    if (!html.starts_with(start) || !html.ends_with(end)) return std::string(entity);
    html = html.substr(start.size(), html.size() - start.size() - end.size());
    html = replace_all(replace_all(replace_all(html, "&lt;", "<"), "&gt;", ">"), "&quot;", "\"");
    return replace_all(html, "&amp;", "&");
}

} // namespace

std::string decode_entity(std::string_view entity) {
    if (!entity.starts_with("&#")) return decode_name(entity);
    const bool is_hex = entity[2] == 'x' || entity[2] == 'X';
    gunichar code = 0;
    std::from_chars(&entity[is_hex ? 3 : 2], &entity.back(), code, is_hex ? 16 : 10);
    if (code < ' ' || !g_unichar_validate(code)) return std::string(entity);
    std::array<char, 8> bytes{};
    return {bytes.data(), static_cast<std::size_t>(g_unichar_to_utf8(code, bytes.data()))};
}

} // namespace playproof
