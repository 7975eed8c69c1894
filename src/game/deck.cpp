#include "game/deck.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

namespace playproof {

int Deck::total() const {
    int sum = 0;
    for (const Card& each : cards) sum += each.count;
    return sum;
}

bool Deck::is_stock() const {
    return kind != ComponentKind::aid && kind != ComponentKind::die && spaces.empty() &&
           track.empty();
}

const Space* Deck::space(std::string_view space_id) const {
    const auto found = std::ranges::find(spaces, space_id, &Space::id);
    return found == spaces.end() ? nullptr : &*found;
}

const Card* Deck::card(std::string_view card_id) const {
    const auto found = std::ranges::find(cards, card_id, &Card::id);
    return found == cards.end() ? nullptr : &*found;
}

std::vector<std::string> Deck::field_names() const {
    std::vector<std::string> names;
    std::unordered_set<std::string_view> seen;
    for (const Card& each : cards) {
        for (const Field& field : each.fields) {
            if (seen.insert(field.name).second) names.push_back(field.name);
        }
    }
    return names;
}

std::string_view kind_name(ComponentKind kind) {
    constexpr std::array<std::string_view, 5> names{"deck", "token", "board", "aid", "die"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string counted_pieces(int count, ComponentKind kind) {
    if (kind == ComponentKind::die) return thousands(count) + (count == 1 ? " die" : " dice");
    return counted(count, kind == ComponentKind::deck ? "card" : kind_name(kind));
}

std::span<const SizePreset> size_presets() {
    static constexpr std::array presets{
        SizePreset{"poker", {2.5_in, 3.5_in}},   SizePreset{"standard", {63_mm, 88_mm}},
        SizePreset{"bridge", {2.25_in, 3.5_in}}, SizePreset{"mini-us", {41_mm, 63_mm}},
        SizePreset{"mini-euro", {44_mm, 68_mm}}, SizePreset{"euro", {59_mm, 92_mm}},
        SizePreset{"tarot", {2.75_in, 4.75_in}}, SizePreset{"jumbo", {3.5_in, 5.5_in}},
        SizePreset{"square", {3.5_in, 3.5_in}}};
    return presets;
}

std::vector<std::string> size_preset_names() {
    std::vector<std::string> names;
    for (const SizePreset& preset : size_presets()) names.emplace_back(preset.name);
    return names;
}

std::optional<Size> parse_card_size(std::string_view text) {
    std::string name = lower(trim(text));
    constexpr std::string_view sideways = " landscape";
    const bool turned = name.ends_with(sideways);
    if (turned) name.resize(name.size() - sideways.size());
    for (const SizePreset& preset : size_presets()) {
        if (preset.name == name) return turned ? preset.size.turned() : preset.size;
    }
    return parse_size(text);
}

} // namespace playproof
