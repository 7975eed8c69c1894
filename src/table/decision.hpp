#pragma once

#include "table/ids.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace playproof::table {

/// A card, player, zone or scalar: a whole option, or one entry of an option that is a table.
struct OptionPart {
    /// `stop` is the "pass" of `may` or the "done" of `choose_many`.
    /// `face` is of a die: `id` is its design in `Catalogue::die_faces`, and `text` its label.
    enum class Kind : std::uint8_t { card, player, zone, text, number, flag, stop, face };

    Kind kind = Kind::stop;
    std::uint32_t id = 0; ///< a CardId, Seat or ZoneId; 0 or 1 for a flag
    double number = 0;
    std::string_view text; ///< of `text`, `stop` and `face`
    std::string_view key;  ///< its name in the option's table, if it has one
};

inline bool is_pass(std::span<const OptionPart> option) {
    return option.size() == 1 && option[0].kind == OptionPart::Kind::stop;
}

/// Of one decision or pick, besides a pass.
inline constexpr std::size_t most_options = 100'000;

/// A list of options. Its texts last until the match moves on.
struct Options {
    std::vector<OptionPart> parts;
    /// For each option, where its parts end. It may be empty if each has one part.
    std::vector<std::uint32_t> ends;
    bool may_hold_cards = true;
    /// Where copies were left out: each option's position in the script's list. Else empty.
    std::vector<std::uint32_t> items;

    std::size_t size() const { return ends.empty() ? parts.size() : ends.size(); }
    void add(const OptionPart& option) {
        parts.push_back(option);
        if (!ends.empty()) ends.push_back(static_cast<std::uint32_t>(parts.size()));
    }
    std::span<const OptionPart> operator[](std::size_t option) const {
        if (ends.empty()) return {parts.data() + option, 1};
        const std::uint32_t begin = option == 0 ? 0 : ends[option - 1];
        return {parts.data() + begin, ends[option] - begin};
    }
};

/// How far a `choose_many` or a `choose_order` has got. All are 0 for any other decision.
struct Picking {
    std::uint32_t picked = 0, least = 0, most = 0;
    bool is_ordering = false;
};

/// One seat picks one option. `choose_many`, `choose_order` and `choose_all` are runs of these.
struct Decision {
    Seat seat{};
    std::string_view prompt;
    Options options;           ///< at least one
    bool secret = false;       ///< the others never learn of it
    bool simultaneous = false; ///< part of a `choose_all`: hidden until all have chosen
    bool distinct = false;     ///< copies of one design were offered once
    Picking picking;

    std::size_t count() const { return options.size(); }
};

} // namespace playproof::table
