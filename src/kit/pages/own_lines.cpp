#include "kit/pages/own_lines.hpp"

#include "kit/rulebook/game_facts.hpp"
#include "typeset/card_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::kit {
namespace {

void report_untranslated_lines(const Kit& kit, const std::vector<TypedText>& lines,
                               std::string_view key) {
    const auto sentence = std::ranges::find_if(
        lines, [](const TypedText& line) { return typeset::has_several_words(line.text); });
    const bool is_certain = sentence != lines.end();
    kit.diagnostics.add({is_certain ? Severity::warning : Severity::note, Code::missing_translation,
                         fmt::format("the kit prints its {} as in the game file, and not in {}",
                                     key, kit.language()),
                         (is_certain ? *sentence : lines.front()).place,
                         fmt::format("add {} = {} under [print] in lang/{}.toml", key,
                                     key == "pitch" ? "\"...\"" : "[\"...\"]", kit.language())});
}

/// By `[print]` in the translation, or else each by its `[words]`.
std::vector<TypedText> in_language(const Kit& kit, const std::vector<Node>& written,
                                   std::vector<TypedText> Translation::*translated,
                                   std::string_view key) {
    const Translation* translation = kit.game.translation(kit.language());
    std::vector<TypedText> lines, untranslated;
    for (const Node& line : written) lines.push_back({line.value.text(), line.place});
    if (!translation) return lines;
    const std::vector<TypedText>& given = translation->*translated;
    if (given.size() == written.size()) return given;
    if (!given.empty()) {
        kit.diagnostics.error(Code::bad_value,
                              fmt::format("\"{}\" has {} here, and {} in the game file", key,
                                          given.size(), written.size()),
                              given.front().place, "translate each one, in the same order");
        return lines;
    }
    const Phrasebook phrases(kit.game, kit.language());
    for (TypedText& line : lines) {
        if (const std::string* worded = phrases.find(line.text)) {
            line.text = *worded;
        } else if (typeset::has_words(line.text)) {
            untranslated.push_back(line);
        }
    }
    if (!untranslated.empty()) report_untranslated_lines(kit, untranslated, key);
    return lines;
}

} // namespace

std::vector<std::string> own_lines(const Kit& kit, const std::vector<Node>& written,
                                   std::vector<TypedText> Translation::*translated,
                                   std::string_view key) {
    const GameFacts facts(kit, kit.language(), "this line");
    std::vector<std::string> lines;
    for (const TypedText& typed : in_language(kit, written, translated, key)) {
        const auto quoted = [&](std::string_view name) -> std::optional<std::string> {
            const auto value = facts.quote(std::string(name), typed.place);
            return value ? std::optional(value->to_text()) : std::nullopt;
        };
        lines.push_back(typeset::fill_in_names(typed.text, quoted));
        // Read here only so that a wrong icon or name is reported at its own line.
        kit.composer.card_text(lines.back(), {typed.place, kit.language()}, kit.diagnostics);
    }
    return lines;
}

} // namespace playproof::kit
