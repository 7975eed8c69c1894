#include "kit/wording.hpp"

#include "base/text.hpp"
#include "typeset/card_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::kit {

bool is_english(std::string_view language) {
    return lower(language.substr(0, language.find_first_of("-_"))) == "en";
}

std::string number_text(const Kit& kit, int number) {
    return is_english(kit.language()) ? thousands(number) : std::to_string(number);
}

std::string decimal_text(const Kit& kit, std::string numbers) {
    return replace_all(std::move(numbers), ".",
                       kit.say("{whole}.{decimals}", {{"whole", ""}, {"decimals", ""}}));
}

std::string size_text(const Kit& kit, const Deck& deck) {
    if (deck.kind == ComponentKind::die)
        return kit.say("{n} sides", {{"n", number_text(kit, deck.total())}});
    return decimal_text(kit, replace_all(to_text(deck.size), " x ", " × "));
}

std::string players_text(const Kit& kit) {
    const PlayerRange players = kit.game.players;
    if (players.max == 0) return "";
    return players.max == 1 ? kit.say("1 player")
                            : kit.say("{n} players", {{"n", player_range_text(players)}});
}

std::string label_text(const Kit& kit, const std::string& name) {
    std::string label = replace_all(name, "_", " ");
    const Phrasebook phrases(kit.game, kit.language());
    const Translation* translation = kit.game.translation(kit.language());
    if (!translation) return label;
    for (const std::string& phrase : {name, label}) {
        if (const std::string* worded = phrases.find(phrase)) return *worded;
    }
    if (typeset::has_words(label)) {
        kit.diagnostics.note(
            Code::missing_translation,
            fmt::format("the kit names \"{}\" as it is written, and not in {}", name,
                        kit.language()),
            translation->place,
            fmt::format("add {} = \"...\" under [words] in this file", toml_key(name)));
    }
    return label;
}

void note_unworded(const Kit& kit, std::string_view phrase) {
    if (!kit.unworded.emplace(phrase).second) return;
    const std::string message = fmt::format(
        "some of the kit's own phrases stay in English, for want of wording in {}", kit.language());
    std::vector<Diagnostic>& all = kit.diagnostics.all();
    const auto earlier = std::ranges::find(all, message, &Diagnostic::message);
    const Translation* translation = kit.game.translation(kit.language());
    Diagnostic& note =
        earlier != all.end()
            ? *earlier
            : kit.diagnostics.note(Code::missing_translation, message,
                                   translation ? translation->place : kit.game.place,
                                   "add each under [words] in this file, as \"Total\" = \"...\"; "
                                   "--json lists them all");
    std::vector<std::string> quoted;
    for (const std::string& each : kit.unworded) quoted.push_back('"' + each + '"');
    note.notes = {listed(quoted, "and")};
    note.details.set("phrases", Value::List(kit.unworded.begin(), kit.unworded.end()));
}

void note_untranslated_names(const Kit& kit) {
    const Translation* translation = kit.game.translation(kit.language());
    if (!translation) return;
    const auto note = [&](const std::string& what, const std::vector<std::string>& keys,
                          std::string_view table) {
        if (keys.empty()) return;
        kit.diagnostics.note(
            Code::missing_translation,
            fmt::format("the kit prints {} as in the game file, and not in {}", what,
                        kit.language()),
            translation->place,
            fmt::format("add {} = \"...\" under [{}] in this file, even if it stays the same",
                        toml_key(keys.front()), table));
    };
    std::vector<std::string> facts, decks;
    if (!translation->game_name && typeset::has_words(kit.game.name)) facts.emplace_back("name");
    if (!translation->credit && typeset::has_words(kit.game.credit)) facts.emplace_back("credit");
    note("the game's " + listed(facts, "and"), facts, "game");
    for (const Deck& deck : kit.game.decks) {
        if (!translation->deck_names.contains(deck.id) && typeset::has_words(deck.name))
            decks.push_back(deck.id);
    }
    note((decks.size() > 1 ? "the names of " : "the name of ") + listed(decks, "and"), decks,
         "decks");
}

void report_untranslated_about(const Kit& kit, const std::string& language) {
    const Translation* translation = kit.game.translation(language);
    if (!translation || translation->about || !typeset::has_words(kit.game.about)) return;
    const bool was_asked_for = kit.only_language == language;
    kit.diagnostics.add({was_asked_for && typeset::has_several_words(kit.game.about)
                             ? Severity::warning
                             : Severity::note,
                         Code::missing_translation,
                         fmt::format("the game's \"about\" has no translation into {}", language),
                         translation->place, "add about = \"...\" under [game] in this file"});
}

} // namespace playproof::kit
