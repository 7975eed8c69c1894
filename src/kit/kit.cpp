#include "kit/kit.hpp"

#include "base/text.hpp"
#include "kit/wording.hpp"
#include "typeset/card_text.hpp"

#include <fmt/core.h>

namespace playproof::kit {

Kit::Kit(layout::Composer& faces, const Value::Map& flags, const std::string& language,
         Diagnostics& findings)
    : game(faces.game()), composer(faces), diagnostics(findings),
      settings(read_settings(game, flags, findings)) {
    for (const std::string& known : game.languages) {
        if (only_language.empty() && lower(known) == lower(language)) only_language = known;
    }
    if (language.empty() || !only_language.empty()) return;
    diagnostics.refuse(Code::usage, fmt::format("the game has no language \"{}\"", language), {},
                       suggest(language, game.languages));
}

std::string Kit::say(std::string_view phrase, Phrasebook::Blanks blanks) const {
    const Phrasebook phrases(game, language());
    if (!is_english(language()) && !phrases.find(phrase) && typeset::has_words(phrase))
        note_unworded(*this, phrase);
    return phrases.say(phrase, blanks);
}

const std::string& Kit::language() const {
    return only_language.empty() ? game.languages.front() : only_language;
}

std::vector<std::string> Kit::languages() const {
    return only_language.empty() ? game.languages : std::vector{only_language};
}

std::string Kit::game_name(std::string_view code) const {
    const Translation* translation = game.translation(code.empty() ? language() : code);
    return translation ? translation->game_name.value_or(game.name) : game.name;
}

std::string Kit::credit(std::string_view code) const {
    const Translation* translation = game.translation(code.empty() ? language() : code);
    return translation ? translation->credit.value_or(game.credit) : game.credit;
}

std::string Kit::about(std::string_view code) const {
    const Translation* translation = game.translation(code.empty() ? language() : code);
    return translation ? translation->about.value_or(game.about) : game.about;
}

Size Kit::paper() const {
    const Size size = settings.sheet.paper.size;
    return sheet::fits({148_mm, 210_mm}, size) ? size : sheet::Paper().size;
}

std::string Kit::deck_name(const Deck& deck) const {
    const Translation* translation = game.translation(language());
    if (!translation || !translation->deck_names.contains(deck.id)) return deck.name;
    return translation->deck_names.at(deck.id);
}

std::string Kit::edition() const {
    std::vector<std::string> parts;
    if (!game.version.empty()) {
        const bool is_number = parse_whole(game.version.substr(0, 1)).has_value();
        parts.push_back((is_number ? "v" : "") + game.version);
    }
    parts.insert(parts.end(), game.selection.variants.begin(), game.selection.variants.end());
    for (const auto& setting : game.selection.settings) {
        parts.push_back(fmt::format("{}={}", setting.key, setting.value.to_text()));
    }
    return join(parts, ", ");
}

std::string Kit::title() const { return std::string(trim(game_name() + ' ' + edition())); }

std::string player_range_text(PlayerRange players) {
    return players.max == 0 ? "" : replace_all(players.to_text(), "-", "–");
}

std::string how_to_print(sheet::Sides sides, sheet::Flip flip) {
    if (sides == sheet::Sides::fronts) return "one-sided";
    if (sides == sheet::Sides::fold) return "one-sided, to fold";
    return fmt::format("two-sided, flip on the {} edge",
                       flip == sheet::Flip::long_edge ? "long" : "short");
}

} // namespace playproof::kit
