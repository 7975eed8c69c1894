#include "kit/changes/rule_changes.hpp"

#include "base/fingerprint.hpp"
#include "kit/rulebook/game_facts.hpp"

#include <algorithm>

namespace playproof::kit {
namespace {

constexpr int most_players_compared = 32;

std::string words_fingerprint(const Rulebook& rulebook, const GameFacts& facts) {
    Fingerprint words;
    const auto add = [&](const RulebookText& text) {
        for (const RulebookSpan& span : text) {
            words.add(span.text).add(span.picture.value_or(""));
            if (span.code || span.text.find('{') == std::string::npos) continue;
            for (const auto& part : facts.fill_in({.text = span.text}, {rulebook.source}))
                words.add(part.text);
        }
    };
    for (const RulebookBlock& block : *rulebook.blocks) {
        add(block.text);
        for (const auto& row : block.rows) std::ranges::for_each(row, add);
    }
    return words.hex();
}

} // namespace

Value options_by_players(const Game& game) {
    Value options = Value::Map{};
    for (const Option& option : game.options) {
        Value::Map values;
        for (int players = 1; players <= most_players_compared; ++players) {
            const bool is_own = std::ranges::any_of(
                option.by_players, [&](const auto& entry) { return entry.players.holds(players); });
            if (is_own) values.push_back({std::to_string(players), option.for_players(players)});
        }
        if (!values.empty()) options.set(option.name, std::move(values));
    }
    return options;
}

Value rulebook_fingerprints(const Kit& kit) {
    Value rulebooks = Value::Map{};
    if (!kit.game.rulebook && kit.game.translations.empty()) return rulebooks;
    // A rulebook's faults are reported where it is set.
    Diagnostics unheard;
    const Kit quiet(kit.composer, {}, "", unheard);
    for (const std::string& language : kit.game.languages) {
        const Translation* translation = kit.game.translation(language);
        const auto& rulebook = translation ? translation->rulebook : kit.game.rulebook;
        if (rulebook && rulebook->blocks)
            rulebooks.set(language, words_fingerprint(*rulebook, {quiet, language, ""}));
    }
    return rulebooks;
}

std::vector<ValueChange> changes_by_players(const Manifest& earlier, const Manifest& now) {
    std::vector<ValueChange> changes;
    if (!earlier.options_by_players.is_map()) return changes;
    for (const auto& [name, usual] : now.options.map()) {
        const Value* was_usual = earlier.options.find(name);
        for (int players = 1; was_usual && players <= most_players_compared; ++players) {
            const Value* was = earlier.options_by_players[name].find(std::to_string(players));
            const Value* is = now.options_by_players[name].find(std::to_string(players));
            if (!was && !is) continue;
            ValueChange change{name, was ? *was : *was_usual, is ? *is : usual,
                               PlayerRange{players, players}};
            if (change.was.to_text() == change.now.to_text()) continue;
            ValueChange* last = changes.empty() ? nullptr : &changes.back();
            if (last && last->name == name && last->players.max == players - 1 &&
                last->was == change.was && last->now == change.now)
                last->players.max = players;
            else
                changes.push_back(std::move(change));
        }
    }
    return changes;
}

std::vector<std::string> changed_rulebooks(const Kit& kit, const Manifest& earlier,
                                           const Manifest& now) {
    if (!earlier.rulebooks.is_map()) return {};
    std::vector<std::string> languages = kit.languages();
    // A language without a rulebook of its own is printed with the game's.
    if (!now.rulebooks.find(kit.language())) languages.front() = kit.game.languages.front();
    std::erase_if(languages, [&](const std::string& language) {
        const Value* words = now.rulebooks.find(language);
        return !words || *words == earlier.rulebooks[language];
    });
    return languages;
}

} // namespace playproof::kit
