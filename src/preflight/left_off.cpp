#include "preflight/left_off.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

namespace playproof::preflight {
namespace {

struct LeftOff {
    std::set<std::string> seen;
    Value::List fields;
    std::vector<std::string> headings;
    std::set<const Card*> cards;
};

void note_deck(const Deck& deck, LeftOff& left, Diagnostics& diagnostics) {
    constexpr std::size_t most_named = 12;
    if (left.headings.size() > most_named + 1) {
        const std::size_t others = left.headings.size() - most_named;
        left.headings.resize(most_named);
        left.headings.push_back(fmt::format("{} more", others));
    }
    Diagnostic note{
        Severity::note, Code::columns_left_off,
        fmt::format("there was no room for {} on {} of \"{}\"", listed(left.headings, "and"),
                    counted(std::ssize(left.cards), "card"), deck.id),
        deck.place,
        "if players need that, choose what prints with `columns` or in a layout of your own, "
        "which `playproof new DIR --from FILE` starts for you"};
    note.details.set("deck", deck.id);
    note.details.set("fields", std::move(left.fields));
    diagnostics.add(std::move(note));
}

} // namespace

void note_left_off(const std::vector<layout::FaceRequest>& requests,
                   const std::vector<std::vector<std::string>>& left_off,
                   Diagnostics& diagnostics) {
    std::map<const Deck*, LeftOff> decks;
    for (std::size_t at = 0; at < requests.size(); ++at) {
        for (const std::string& name : left_off[at]) {
            LeftOff& left = decks[requests[at].deck];
            left.cards.insert(requests[at].card);
            if (!left.seen.insert(name).second) continue;
            const Field* field = requests[at].card->field(name);
            left.fields.emplace_back(name);
            left.headings.push_back(
                fmt::format("\"{}\"", field && !field->label.empty() ? field->label : name));
        }
    }
    for (auto& [deck, left] : decks) note_deck(*deck, left, diagnostics);
}

} // namespace playproof::preflight
