#include "bots/learned/restriction.hpp"

#include <algorithm>

namespace playproof::bots {

using namespace table;

const std::string& design_id(const Card& card) {
    return card.design.empty() ? card.id : card.design;
}

Restraint::Restraint(const MatchState& match, std::vector<Restriction> restrictions)
    : match_(match) {
    for (Restriction& rule : restrictions) {
        Held& held = held_.emplace_back(std::move(rule));
        for (const CardFace& face : match.catalogue().faces) {
            held.faces.push_back(face.deck->id == held.rule.deck &&
                                 design_id(*face.card) == held.rule.design);
        }
    }
}

void Restraint::begin() {
    for (Held& held : held_) held.is_spent = false;
}

bool Restraint::takes(const Held& held, std::size_t option, bool is_asked) const {
    const Catalogue& catalogue = match_.catalogue();
    return std::ranges::any_of(match_.decision().options[option], [&](const OptionPart& part) {
        const auto card = id<CardId>(part.id);
        if (part.kind != OptionPart::Kind::card || !held.faces[index(catalogue.face_id(card))] ||
            !match_.table().seeing(card).has(match_.decision().seat)) {
            return false;
        }
        if (held.rule.question == 0) return true;
        const ZoneSpec& zone = catalogue.spec(catalogue.whole_of(match_.table().zone_of(card)));
        // A bar also shuts the other ways to a shared zone, such as gaining in place of buying.
        return zone.name == held.rule.zone &&
               (is_asked || (held.rule.kind == Restriction::Kind::bar && !zone.owner));
    });
}

void Restraint::allow(std::vector<std::uint32_t>& options) {
    const Decision& decision = match_.decision();
    if (held_.empty()) return;
    const Hash question = hash_of_wording(decision.prompt);
    const auto keep_only = [&](const auto& is_kept) {
        if (std::ranges::none_of(options, is_kept)) return;
        std::erase_if(options, [&](std::uint32_t option) { return !is_kept(option); });
    };
    for (Held& held : held_) {
        const auto is_the_card = [&](std::uint32_t option) {
            return takes(held, option, question == held.rule.question);
        };
        if (held.is_spent || std::ranges::none_of(options, is_the_card)) continue;
        held.is_spent = held.rule.kind != Restriction::Kind::bar;
        keep_only([&](std::uint32_t option) {
            if (held.rule.kind == Restriction::Kind::forgo)
                return is_pass(decision.options[option]);
            return is_the_card(option) == (held.rule.kind == Restriction::Kind::take);
        });
    }
}

} // namespace playproof::bots
