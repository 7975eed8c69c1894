#include "base/entities.hpp"

#include <glib.h>

#include <array>
#include <charconv>
#include <utility>

namespace playproof {

std::string decode_entity(std::string_view entity) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 16> named{{
        {"&amp;", "&"},
        {"&lt;", "<"},
        {"&gt;", ">"},
        {"&quot;", "\""},
        {"&apos;", "'"},
        {"&ndash;", "–"},
        {"&mdash;", "—"},
        {"&nbsp;", "\u00A0"},
        {"&times;", "×"},
        {"&minus;", "−"},
        {"&hellip;", "…"},
        {"&copy;", "©"},
        {"&rarr;", "→"},
        {"&larr;", "←"},
        {"&laquo;", "«"},
        {"&raquo;", "»"},
    }};
    for (const auto& [name, text] : named) {
        if (name == entity) return std::string(text);
    }
    if (!entity.starts_with("&#")) return std::string(entity);
    const bool is_hex = entity[2] == 'x' || entity[2] == 'X';
    gunichar code = 0;
    std::from_chars(&entity[is_hex ? 3 : 2], &entity.back(), code, is_hex ? 16 : 10);
    if (code < ' ' || !g_unichar_validate(code)) return std::string(entity);
    std::array<char, 8> bytes{};
    return {bytes.data(), static_cast<std::size_t>(g_unichar_to_utf8(code, bytes.data()))};
}

} // namespace playproof
