#include "kit/changes/release_notes.hpp"

#include "kit/changes/rule_changes.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace playproof::kit {
namespace {

/// Looking for renamed cards takes time in proportion to the new ones times those that are gone.
constexpr std::size_t most_pairs_tried = 250'000;

using DesignKey = std::tuple<std::string, std::string, std::string>;

DesignKey design_key(const ManifestCard& card) { return {card.deck, card.id, card.language}; }

Value printed_fields(const ManifestCard& card) {
    Value fields = card.words->fields;
    for (const Value::Entry& printed : card.words->printed.map())
        fields.set(printed.key, printed.value);
    return fields;
}

std::vector<ValueChange> differences(const Value& was, const Value& now) {
    std::vector<ValueChange> changes;
    for (const auto& [name, value] : now.map()) {
        if (was[name].to_text() != value.to_text()) changes.push_back({name, was[name], value});
    }
    for (const auto& [name, value] : was.map()) {
        if (!now.find(name) && !value.to_text().empty()) changes.push_back({name, value, {}});
    }
    return changes;
}

/// A card's id follows its name. It is taken to be renamed if most of the rest is as it was.
bool is_renamed(const ManifestCard& was, const ManifestCard& now) {
    if (was.deck != now.deck || !was.words || !now.words) return false;
    const auto& fields = now.words->fields.map();
    const auto kept = std::ranges::count_if(fields, [&](const Value::Entry& field) {
        return !field.value.to_text().empty() && was.words->fields[field.key] == field.value;
    });
    const std::size_t changed = differences(was.words->fields, now.words->fields).size();
    return kept >= 2 && changed == 1;
}

void pair_renamed(std::vector<CardChangeNote>& notes) {
    std::vector<CardChangeNote*> added, gone;
    for (CardChangeNote& note : notes) {
        if (!note.was || !note.now) (note.now ? added : gone).push_back(&note);
    }
    if (added.size() * gone.size() > most_pairs_tried) return;
    for (CardChangeNote* note : added) {
        const auto old = std::ranges::find_if(gone, [&](const CardChangeNote* each) {
            return each->was && is_renamed(*each->was, *note->now);
        });
        if (old != gone.end()) note->was.swap((*old)->was);
    }
    std::erase_if(notes, [](const CardChangeNote& note) { return !note.was && !note.now; });
}

void compare_cards(CardChangeNote& note, const PrintEntry* entry) {
    if (note.was && note.now) {
        const ManifestCard &was = *note.was, &now = *note.now;
        const auto look = [](const std::string& whole, const std::string& unnumbered) {
            return unnumbered.empty() ? whole : unnumbered;
        };
        note.front_differs =
            look(was.front, was.unnumbered_front) != look(now.front, now.unnumbered_front);
        note.back_differs =
            look(was.back, was.unnumbered_back) != look(now.back, now.unnumbered_back);
        if ((note.front_differs || note.back_differs) && was.words && now.words)
            note.fields = differences(printed_fields(was), printed_fields(now));
    }
    if (entry)
        note.new_face = note.back_differs && !note.front_differs ? entry->back : entry->front;
}

} // namespace

std::string CardChangeNote::title() const {
    const ManifestCard& shown = card();
    if (!shown.words) return shown.name;
    for (const auto& [name, printed] : shown.words->printed.map()) {
        if (shown.words->fields[name].to_text() == shown.name) return printed.to_text();
    }
    return shown.name;
}

ReleaseNotes release_notes(const Kit& kit, const Manifest& earlier, const Manifest& now,
                           const std::vector<ManifestCard>& replaced, const PrintList& entries,
                           const Changes& changes) {
    std::set<DesignKey> touched;
    for (const auto* list : {&changes.to_put_in, &changes.to_take_out}) {
        for (const ManifestCard& card : *list) touched.insert(design_key(card));
    }
    ReleaseNotes notes;
    std::map<DesignKey, std::size_t> positions;
    const auto add = [&](const ManifestCard& card,
                         std::optional<ManifestCard> CardChangeNote::*side) {
        if (!touched.contains(design_key(card))) return false;
        const auto [at, is_new] = positions.try_emplace(design_key(card), notes.cards.size());
        if (is_new) notes.cards.emplace_back();
        std::optional<ManifestCard>& known = notes.cards[at->second].*side;
        if (known)
            known->count += card.count;
        else
            known = card;
        return true;
    };
    std::map<DesignKey, const PrintEntry*> first_entries;
    const std::vector<ManifestCard> records = records_of(kit.game, entries);
    for (std::size_t index = 0; index < records.size(); ++index) {
        if (add(records[index], &CardChangeNote::now))
            first_entries.try_emplace(design_key(records[index]), &entries[index]);
    }
    for (const ManifestCard& card : replaced) add(card, &CardChangeNote::was);
    pair_renamed(notes.cards);
    for (CardChangeNote& note : notes.cards)
        compare_cards(note, note.now ? first_entries.at(design_key(*note.now)) : nullptr);
    if (earlier.options.is_map()) notes.options = differences(earlier.options, now.options);
    for (ValueChange& change : changes_by_players(earlier, now))
        notes.options.push_back(std::move(change));
    notes.rulebooks = changed_rulebooks(kit, earlier, now);
    return notes;
}

} // namespace playproof::kit
