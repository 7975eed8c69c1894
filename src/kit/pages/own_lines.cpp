#include "kit/pages/own_lines.hpp"

#include <fmt/core.h>

namespace playproof::kit {

std::vector<typeset::RichText> own_lines(const Kit& kit, const std::vector<Node>& written,
                                         std::vector<TypedText> Translation::*translated,
                                         std::string_view key) {
    const Translation* translation = kit.game.translation(kit.language());
    const std::vector<TypedText> given =
        translation ? translation->*translated : std::vector<TypedText>();
    if (!given.empty() && given.size() != written.size()) {
        kit.diagnostics.error(Code::bad_value,
                              fmt::format("\"{}\" has {} here, and {} in the game file", key,
                                          given.size(), written.size()),
                              given.front().place, "translate each one, in the same order");
    } else if (translation && given.size() != written.size()) {
        kit.diagnostics.note(
            Code::missing_translation,
            fmt::format("the kit prints these lines as they are written, and not in {}",
                        kit.language()),
            written.front().place,
            fmt::format("add {} = [\"...\"] under [print] in lang/{}.toml", key, kit.language()));
    }
    std::vector<typeset::RichText> lines;
    for (const Node& line : written) {
        const TypedText typed = given.size() == written.size()
                                    ? given[lines.size()]
                                    : TypedText{line.value.text(), line.place};
        lines.push_back(
            kit.composer.card_text(typed.text, {typed.place, kit.language()}, kit.diagnostics));
    }
    return lines;
}

} // namespace playproof::kit
