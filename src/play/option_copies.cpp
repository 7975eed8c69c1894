#include "play/option_copies.hpp"

#include <set>

namespace playproof::play {

OptionCopies::OptionCopies(const table::MatchState& match, const table::View& view) {
    if (!match.decision().distinct) return;
    std::set<table::CardId> offered;
    for (const table::OptionPart& part : match.decision().options.parts) {
        if (part.kind == table::OptionPart::Kind::card)
            offered.insert(table::id<table::CardId>(part.id));
    }
    struct Copies {
        std::vector<table::CardId> offered;
        std::vector<std::size_t> others;
    };
    for (const table::ZoneView& zone : view.zones) {
        // A pile shows its own count, and on a grid it matters where a copy lies.
        if (zone.spec->kind == table::ZoneSpec::Kind::pile || zone.spec->columns > 0) continue;
        std::map<table::FaceId, Copies> designs;
        for (std::size_t at = 0; at < zone.cards.size(); ++at) {
            const std::optional<table::CardId> card = zone.cards[at].card;
            if (!card || !zone.cards[at].tokens.empty()) continue;
            const auto riders = match.table().cards[table::index(*card)].carries;
            if (riders && !match.table().zone(*riders).cards.empty()) continue;
            Copies& copies = designs[match.catalogue().face_id(*card)];
            if (offered.contains(*card)) {
                copies.offered.push_back(*card);
            } else {
                copies.others.push_back(at);
            }
        }
        for (auto& [design, copies] : designs) {
            if (copies.offered.size() == 1) others_[copies.offered[0]] = std::move(copies.others);
        }
    }
}

std::span<const std::size_t> OptionCopies::others(std::span<const table::OptionPart> option) const {
    if (option.size() != 1 || option[0].kind != table::OptionPart::Kind::card) return {};
    const auto found = others_.find(table::id<table::CardId>(option[0].id));
    return found == others_.end() ? std::span<const std::size_t>() : found->second;
}

} // namespace playproof::play
