#include "audit/wording.hpp"

#include "base/text.hpp"
#include "game/heading_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::audit {

std::string brief(std::string_view text, std::size_t most_characters) {
    std::string out;
    for (const char byte : text) {
        const bool starts_character = (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
        if (starts_character && most_characters-- == 0) return out + "...";
        out += byte == '\n' ? ' ' : byte;
    }
    return out;
}

std::string in_quotes(std::string_view text) { return '"' + brief(text) + '"'; }

bool names_a_thing(std::string_view field) {
    static const std::vector<std::string> things =
        split("item building event unit spell character creature monster weapon hero location "
              "objet bâtiment événement personnage",
              ' ');
    return std::ranges::find(things, field) != things.end();
}

std::string title_of(const Card& card) {
    constexpr std::size_t longest = 40;
    if (const std::string title = card.title(); title != card.id) return brief(title, longest);
    for (const std::string& heading : heading_words().at(Words::shown_title)) {
        const Field* field = card.field(heading);
        if (field && field->value.is_text() && !trim(field->value.text()).empty())
            return brief(trim(field->value.text()), longest);
    }
    const bool starts_with_name = !card.fields.empty() && names_a_thing(card.fields[0].name) &&
                                  card.fields[0].value.is_text();
    return brief(starts_with_name ? card.fields[0].value.text() : card.id, longest);
}

std::string number_text(double number) {
    const double size = std::abs(number);
    if (size < 1e15 && (size >= 1000 || number == std::floor(number))) {
        return std::to_string(std::llround(number));
    }
    return fmt::format("{:.4g}", number);
}

std::string mean_text(double mean) {
    if (std::abs(mean) >= 100) return number_text(std::round(mean));
    return std::abs(mean) < 0.95 ? fmt::format("{:.2g}", mean) : fmt::format("{:.1f}", mean);
}

std::string chance_text(double chance) {
    if (chance <= 0) return "0%";
    if (chance >= 1) return "100%";
    if (chance > 0.9999) return "over 99.99%";
    if (chance < 1e-6) return "under 0.0001%";
    return chance < 1e-3 ? fmt::format("{:.2g}%", chance * 100)
                         : fmt::format("{:.2f}%", chance * 100);
}

} // namespace playproof::audit
