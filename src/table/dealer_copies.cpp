#include "table/dealer.hpp"

#include <fmt/core.h>

#include <iterator>
#include <unordered_set>

// Offering each design once. A card that the chooser cannot see is nobody's copy, since the number
// of options would give it away.

namespace playproof::table {

bool Dealer::knows_offer(CardId card, Seat seat) const {
    const Table& table = state_.table;
    const ZoneId zone = table.zone_of(card);
    return table.seeing(card).has(seat) || (is_box(zone) && !table.zone(zone).was_shuffled);
}

std::span<const CardId> Dealer::without_copies(std::span<const CardId> cards, Seat seat) {
    if (spare_cards_.size() < cards.size()) spare_cards_.resize(cards.size());
    const std::uint64_t sift = ++sifts_;
    std::size_t kept = 0;
    for (const CardId card : cards) {
        const bool is_copy =
            knows_offer(card, seat) &&
            std::exchange(last_sifted_[index(catalogue_.face_id(card))], sift) == sift;
        spare_cards_[kept] = card;
        kept += is_copy ? 0 : 1;
    }
    return {spare_cards_.data(), kept};
}

void Dealer::drop_copies() {
    Options& options = state_.decision.options;
    const Seat seat = state_.decision.seat;
    state_.decision.distinct = true;
    const std::uint64_t sift = ++sifts_;
    std::unordered_set<std::string> looks;
    const auto is_copy = [&](std::span<const OptionPart> option) {
        const auto design_of = [&](const OptionPart& part) -> std::optional<std::size_t> {
            const auto card = id<CardId>(part.id);
            if (part.kind != OptionPart::Kind::card || !knows_offer(card, seat)) return {};
            return index(catalogue_.face_id(card));
        };
        if (option.size() == 1 && option[0].key.empty() &&
            option[0].kind == OptionPart::Kind::card) {
            const std::optional<std::size_t> design = design_of(option[0]);
            return design && std::exchange(last_sifted_[*design], sift) == sift;
        }
        std::string look;
        for (const OptionPart& part : option) {
            const std::optional<std::size_t> design = design_of(part);
            const bool is_number = part.kind == OptionPart::Kind::number;
            look += fmt::format("{} {} {} {} {}:{} {}:{};", index(part.kind), design.has_value(),
                                design.value_or(part.id), is_number ? part.number : 0,
                                part.key.size(), part.key, part.text.size(), part.text);
        }
        return !looks.insert(std::move(look)).second;
    };
    const std::size_t count = options.size();
    std::uint32_t begin = 0, parts_kept = 0;
    for (std::uint32_t item = 0; item < count; ++item) {
        const std::uint32_t end = options.ends.empty() ? item + 1 : options.ends[item];
        if (!is_copy({options.parts.data() + begin, end - begin})) {
            while (begin < end) options.parts[parts_kept++] = options.parts[begin++];
            if (!options.ends.empty()) options.ends[options.items.size()] = parts_kept;
            options.items.push_back(item);
        }
        begin = end;
    }
    options.parts.resize(parts_kept);
    if (!options.ends.empty()) options.ends.resize(options.items.size());
}

} // namespace playproof::table
