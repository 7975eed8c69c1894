#include "base/text.hpp"
#include "face/finished/own_bleed.hpp"
#include "finished/folder_cards.hpp"
#include "finished/readers.hpp"
#include "finished/sizes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace playproof::finished {
namespace {

using face::PictureSize;

std::string pixels_text(const PictureSize& size) {
    return fmt::format("{:.0f} x {:.0f} pixels", size.width, size.height);
}

Size printed_at(const PictureSize& size, double dpi) {
    return {1_in * size.width / dpi, 1_in * size.height / dpi};
}

/// Programs write 72 or 96 where nobody chose any.
bool states_resolution(const PictureSize& size) { return size.dpi > 97; }

/// Measures the pictures of one deck.
class DeckMeasurer {
public:
    DeckMeasurer(const NamedDeck& deck, const Settings& settings)
        : deck_(deck), settings_(settings) {
        std::map<std::pair<double, double>, int> counts;
        int most = 0;
        for (const NamedCard& card : deck.cards) {
            const PictureSize& size = size_of(card.front);
            const int count = ++counts[{size.width, size.height}];
            if (count <= most) continue;
            most = count;
            usual_ = size;
            example_ = card.front;
        }
    }

    FoundDeck measure() {
        card_ = settings_.size ? as_told(*settings_.size) : by_pixels();
        FoundDeck found{deck_.name, card_.trim};
        for (const NamedCard& card : deck_.cards) {
            found.cards.push_back({card.name, card.count, face_of(card.front, false)});
            if (!card.back.empty()) found.cards.back().back = face_of(card.back, true);
        }
        const Size whole = grown_by(card_.trim, card_.bleed);
        const double dpi =
            std::max(usual_.width, usual_.height) / std::max(whole.width, whole.height).in();
        const bool is_stated = std::abs(dpi / usual_.dpi - 1) < 0.02;
        found.choices = {
            size_choice(card_.trim,
                        fmt::format("from {} at {:.0f} dpi{}", pixels_text(usual_), dpi,
                                    is_stated || settings_.size ? "" : ", which they do not state"),
                        settings_),
            bleed_choice(card_.bleed, settings_),
            {.remark = deck_.backs}};
        found.choices[1].lasting = found.choices[1].value;
        return found;
    }

private:
    const PictureSize& size_of(const fs::path& file) {
        auto known = sizes_.find(file);
        if (known == sizes_.end())
            known = sizes_.emplace(file, face::size_of_picture_file(file, {})).first;
        return known->second;
    }

    [[noreturn]] void ask(const std::string& doubt, const std::string& hint) const {
        throw Failure(
            Code::unsure_size,
            fmt::format("\"{}\" is {}{}, {}", example_.string(), pixels_text(usual_),
                        states_resolution(usual_) ? fmt::format(" at {:.0f} dpi", usual_.dpi) : "",
                        doubt),
            settings_.place, hint);
    }

    CardSize by_pixels() const {
        std::vector<double> resolutions{usual_.dpi};
        if (!states_resolution(usual_)) resolutions.insert(resolutions.end(), {300, 600, 1200});
        for (const double dpi : resolutions) {
            if (dpi <= 0) continue;
            const std::vector<CardSize> cards = usual_cards(
                printed_at(usual_, dpi), std::max(0.22_mm, 0.6_in / dpi), settings_.bleed);
            if (cards.size() == 1) return cards.front();
            if (cards.size() > 1) {
                ask("which fits two sizes of card",
                    fmt::format("say which: {}, or {}", typed_card(cards[0], settings_),
                                typed_card(cards[1], settings_)));
            }
        }
        const Size whole = printed_at(usual_, states_resolution(usual_) ? usual_.dpi : 300);
        const Length bleed = settings_.bleed.value_or(Length());
        const Size trim = settled_size(grown_by(whole, -bleed), 0.22_mm);
        if (settings_.bleed && states_resolution(usual_) &&
            std::min(trim.width, trim.height) >= 5_mm)
            return {trim, bleed};
        ask("which is no usual size of card", size_hint(whole, trim, settings_));
    }

    static PictureSize lying_as(const PictureSize& size, Size trim) {
        const bool is_across = (size.width - size.height) * (trim.width - trim.height).pt() < 0;
        return is_across ? size.turned() : size;
    }

    CardSize as_told(Size trim) const {
        const PictureSize size = lying_as(usual_, trim);
        const auto bleed = settings_.bleed ? settings_.bleed : face::own_bleed(size, trim);
        if (bleed && face::has_shape_of(size, trim, *bleed)) return {trim, *bleed};
        if (!settings_.bleed && face::has_shape_of(size, trim, {})) {
            ask("which may or may not include bleed",
                fmt::format("say which: {}, or {}", settings_.typed("source_bleed", "0"),
                            settings_.typed("source_bleed", "0.125in")));
        }
        ask(fmt::format("which is not the shape of {}{}", to_text(trim),
                        settings_.bleed ? " with a bleed of " + to_text(*settings_.bleed)
                                        : ", with bleed or without"),
            fmt::format(
                "nothing is stretched or cropped: check the size, and give any unusual bleed "
                "as {}",
                settings_.typed("source_bleed", "2mm")));
    }

    /// A back of another shape is cropped to fit, which its layout reports.
    LayoutRef face_of(const fs::path& file, bool is_back) {
        const PictureSize own = size_of(file), size = lying_as(own, card_.trim);
        const PictureSize usual = lying_as(usual_, card_.trim);
        FinishedFace how{.made = settings_.made, .keeps_ink = true};
        const bool is_usual = size.width == usual.width && size.height == usual.height;
        how.bleed = is_usual ? card_.bleed : face::own_bleed(size, card_.trim);
        if (!how.bleed && face::has_shape_of(size, card_.trim, card_.bleed))
            how.bleed = card_.bleed;
        if (how.bleed && size != own) how.turn = is_back ? 1 : 3;
        if (how.bleed || is_back)
            return {file.filename().string(), file, place_of_file(file), nullptr,
                    std::make_shared<const FinishedFace>(how)};
        throw Failure(
            Code::unsure_size,
            fmt::format(
                R"("{}" is {}, which is not the shape of the other cards, such as "{}" ({}))",
                file.string(), pixels_text(own), example_.string(), pixels_text(usual_)),
            settings_.place,
            "put each size of card in a subfolder of its own, and move out what is no card");
    }

    const NamedDeck& deck_;
    const Settings& settings_;
    std::map<fs::path, PictureSize> sizes_;
    PictureSize usual_; ///< of most of the fronts
    fs::path example_;
    CardSize card_;
};

} // namespace

Found find_in_folder(const fs::path& folder, const Settings& settings, Diagnostics& diagnostics) {
    NamedFolder named =
        read_names(folder, settings.is_bare ? Place() : settings.place, diagnostics);
    if (named.decks.empty()) {
        throw Failure(Code::empty_deck,
                      fmt::format("\"{}\" has no pictures of the fronts of cards", folder.string()),
                      settings.place,
                      "put a PNG, JPEG, WebP, TIFF, GIF or SVG there for each card");
    }
    Found found{.files = std::move(named.folders)};
    for (const NamedDeck& deck : named.decks) found.names.push_back(deck.name);
    for (const std::size_t chosen : chosen_decks(found.names, folder, settings)) {
        const NamedDeck& deck = named.decks[chosen];
        found.decks.push_back(DeckMeasurer(deck, settings).measure());
        for (const NamedCard& card : deck.cards) {
            found.files.push_back(card.front);
            if (!card.back.empty()) found.files.push_back(card.back);
        }
    }
    return found;
}

} // namespace playproof::finished
