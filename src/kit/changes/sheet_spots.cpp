#include "kit/changes/sheet_spots.hpp"

#include "base/fingerprint.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <unordered_map>

namespace playproof::kit {
namespace {

/// As a manifest has it. A stamp is the last of a face's items.
std::string look_on_sheet(const face::Face& face, bool is_stamped) {
    if (!is_stamped || face.items.empty()) return Fingerprint().add(face::fingerprint(face)).hex();
    face::Face unstamped = face;
    unstamped.items.pop_back();
    return look_on_sheet(unstamped, false);
}

} // namespace

std::string SheetSpot::to_text() const {
    return fmt::format("{} {} {} {} {:.2f} {:.2f} {:.2f} {:.2f}", file, checksum, page, degrees,
                       box.x.mm(), box.y.mm(), box.width.mm(), box.height.mm());
}

std::optional<SheetSpot> parse_sheet_spot(const std::string& text) {
    constexpr double farthest = 6'000; // millimetres; no PDF's page is larger
    const std::vector<std::string> words = split(text, ' ');
    if (words.size() != 8 || fs::path(words[0]).filename() != words[0]) return std::nullopt;
    std::vector<double> numbers;
    for (std::size_t at = 1; at < words.size(); ++at) {
        numbers.push_back(parse_number(words[at]).value_or(-1));
        const double most = at == 1 ? UINT32_MAX : at == 2 ? 1'000'000 : farthest;
        if (!(numbers.back() >= 0 && numbers.back() <= most)) return std::nullopt;
    }
    if (numbers[5] < 1 || numbers[6] < 1) return std::nullopt;
    return SheetSpot{words[0],
                     static_cast<std::uint32_t>(numbers[0]),
                     static_cast<int>(numbers[1]),
                     static_cast<int>(numbers[2]),
                     {1_mm * numbers[3], 1_mm * numbers[4], 1_mm * numbers[5], 1_mm * numbers[6]}};
}

void record_sheet_spots(const Kit& kit, const Parts& parts, const std::vector<WrittenFile>& files,
                        std::vector<ManifestCard>& cards) {
    std::unordered_map<std::string, SheetSpot> spots;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        for (std::size_t page = 0; parts[part].pieces > 0 && page < parts[part].pages.size();
             ++page) {
            const pdf::Page& sheet = parts[part].pages[page];
            for (const pdf::Layer& layer : sheet.layers) {
                const Rect box = layer.transform.apply(layer.face->trim());
                const bool is_whole = box.x >= Length() && box.y >= Length() &&
                                      box.right() <= sheet.size.width + sheet::tolerance &&
                                      box.bottom() <= sheet.size.height + sheet::tolerance;
                const auto degrees = std::lround(
                    std::atan2(layer.transform.yx, layer.transform.xx) * 180 / std::numbers::pi +
                    360);
                if (!layer.is_component || !is_whole || degrees % 90 != 0) continue;
                spots.try_emplace(look_on_sheet(*layer.face, kit.settings.stamp),
                                  SheetSpot{files[part].name, files[part].checksum,
                                            static_cast<int>(page + 1),
                                            static_cast<int>(degrees % 360), box});
            }
        }
    }
    for (ManifestCard& card : cards) {
        if (spots.contains(card.front)) card.front_at = spots.at(card.front).to_text();
        if (spots.contains(card.back)) card.back_at = spots.at(card.back).to_text();
    }
}

} // namespace playproof::kit
