#include "finished/sizes.hpp"

#include "face/finished/own_bleed.hpp"
#include "face/geometry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::finished {
namespace {

/// Print shops make these too. A preset that fits is the likelier.
constexpr std::array rarer_sizes{
    Size{1.75_in, 2.5_in}, Size{1.25_in, 1.75_in}, Size{2_in, 3.5_in},
    Size{1.75_in, 3.5_in}, Size{2.5_in, 2.5_in},   Size{70_mm, 70_mm},
    Size{56_mm, 87_mm},    Size{59_mm, 86_mm},     Size{70_mm, 120_mm}};
constexpr std::array usual_bleeds{Length(), face::full_bleed, 3_mm, 0.12_in};

double misfit_of(Size a, Size b) {
    return std::max(std::abs((a.width - b.width).mm()), std::abs((a.height - b.height).mm()));
}

std::vector<CardSize> cards_among(std::span<const Size> trims, Size whole, Length leeway,
                                  std::span<const Length> bleeds) {
    std::vector<CardSize> found;
    for (Size trim : trims) {
        if (whole.width > whole.height) trim = trim.turned();
        for (const Length bleed : bleeds) {
            if (are_alike(grown_by(trim, bleed), whole, leeway)) found.push_back({trim, bleed});
        }
    }
    std::ranges::stable_sort(found, {}, [&](const CardSize& card) {
        return misfit_of(grown_by(card.trim, card.bleed), whole);
    });
    // Poker and 63 x 88 mm are the same card to within a cut.
    std::vector<CardSize> distinct;
    for (const CardSize& card : found) {
        const auto is_near = [&](const CardSize& other) {
            return are_alike(other.trim, card.trim, 1.5_mm);
        };
        if (std::ranges::none_of(distinct, is_near)) distinct.push_back(card);
    }
    return distinct;
}

/// One that leaves an even margin, or else one of that shape.
std::optional<CardSize> likeliest_preset(Size whole) {
    constexpr double dpi = 300;
    std::optional<CardSize> with_margin, of_its_shape;
    double least_misfit = 0.25;
    for (const SizePreset& preset : size_presets()) {
        const Size trim = whole.width > whole.height ? preset.size.turned() : preset.size;
        const Length margin = (whole.width - trim.width + whole.height - trim.height) / 4;
        const double misfit = misfit_of(grown_by(trim, margin), whole);
        if (margin >= 0.5_mm && margin <= 6.5_mm && misfit < least_misfit) {
            least_misfit = misfit;
            with_margin = CardSize{trim, Length::from_mm(std::round(margin.mm() * 10) / 10)};
        }
        const auto own = face::own_bleed({whole.width.in() * dpi, whole.height.in() * dpi}, trim);
        if (own && !of_its_shape) of_its_shape = CardSize{trim, *own};
    }
    return with_margin ? with_margin : of_its_shape;
}

} // namespace

Size grown_by(Size size, Length margin) {
    return {size.width + margin * 2, size.height + margin * 2};
}

bool are_alike(Size a, Size b, Length leeway) { return misfit_of(a, b) <= leeway.mm(); }

std::vector<CardSize> usual_cards(Size whole, Length leeway, std::optional<Length> bleed) {
    const std::span<const Length> bleeds =
        bleed ? std::span<const Length>(&*bleed, 1) : std::span<const Length>(usual_bleeds);
    std::vector<Size> presets;
    for (const SizePreset& preset : size_presets()) presets.push_back(preset.size);
    const std::vector<CardSize> found = cards_among(presets, whole, leeway, bleeds);
    return found.empty() ? cards_among(rarer_sizes, whole, leeway, bleeds) : found;
}

Size settled_size(Size trim, Length leeway) {
    const std::vector<CardSize> usual = usual_cards(trim, leeway, Length());
    if (!usual.empty()) return usual.front().trim;
    const auto rounded = [&](Length side) {
        const double whole = std::round(side.mm());
        const bool is_whole = std::abs(side.mm() - whole) <= leeway.mm() / 2;
        return Length::from_mm(is_whole ? whole : std::round(side.mm() * 20) / 20);
    };
    return {rounded(trim.width), rounded(trim.height)};
}

std::string size_text(Size trim) {
    for (const SizePreset& preset : size_presets()) {
        if (are_alike(preset.size, trim, 0.01_mm)) return std::string(preset.name);
        if (are_alike(preset.size.turned(), trim, 0.01_mm))
            return std::string(preset.name) + " landscape";
    }
    return fmt::format("{:.5g}x{:.5g}mm", trim.width.mm(), trim.height.mm());
}

std::string typed_card(const CardSize& card, const Settings& settings) {
    return settings.typed("size", size_text(card.trim)) + (settings.is_bare ? " " : " and ") +
           settings.typed("source_bleed", length_text(card.bleed));
}

std::string size_hint(Size whole, Size as_measured, const Settings& settings) {
    const std::string plain =
        typed_card({as_measured, settings.bleed.value_or(Length())}, settings);
    const auto preset = likeliest_preset(whole);
    if (!preset) return "say what size to cut them to. That may be " + plain;
    return fmt::format("say what size to cut them to. They have the shape of {}; if they are not "
                       "that, they may be {}",
                       typed_card(*preset, settings), plain);
}

} // namespace playproof::finished
