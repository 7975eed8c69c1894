#include "rules/binding/never_equal.hpp"

#include "base/lua_text.hpp"
#include "rules/binding/known_values.hpp"

#include <fmt/core.h>

#include <set>

namespace playproof::rules {
namespace {

/// Where the name that ends at `last` begins, as `game.players[1].hand` does at `game`.
std::size_t start_of_name(const std::vector<LuaWord>& words, std::size_t last) {
    for (int depth = 0; last > 0; --last) {
        const LuaWord &word = words[last], &before = words[last - 1];
        if (word.is("]") || word.is(")")) ++depth;
        if (word.is("[") || word.is("(")) --depth;
        const bool is_first =
            word.kind == LuaWord::Kind::name && !before.is(".") && !before.is(":");
        if (depth == 0 && is_first) break;
    }
    return last;
}

/// The names that the rules give their zones, as far as their text tells.
struct ZoneNames {
    std::set<std::string_view> variables, fields;

    void read(const std::vector<LuaWord>& words) {
        for (std::size_t at = 1; at + 2 < words.size(); ++at) {
            const bool is_shared = words[at].is("zone");
            if (!words[at - 1].is(":") || !(is_shared || words[at].is("zone_each"))) continue;
            const LuaWord& name = words[at + (words[at + 1].is("(") ? 2 : 1)];
            if (name.kind == LuaWord::Kind::text) fields.insert(name.text);
            if (is_shared && at >= 5 && words[at - 3].is("=") && words[at - 5].is("local")) {
                variables.insert(words[at - 4].text);
            }
        }
    }
};

void note_never_equal(Engine& engine, const RuleFiles::File& file, const LuaWord& name,
                      const LuaWord& value, std::string_view what, std::string hint) {
    if (engine.faults().size() >= most_comparisons_told) return;
    engine.refuse_game({.code = Code::unknown_value,
                        .message = fmt::format("{:.60} is {}", name.text, what),
                        .hint = std::move(hint),
                        .place = {file.source, file.source->line_at(name.at)},
                        .deck = std::string(value.text),
                        .fatal = false,
                        .is_doubtful = true,
                        .module = file.module});
}

/// For each `p.deck == 0`. The name could be a table's of the script's own, so it is a note.
void check_compared_zones(Engine& engine, const RuleFiles::File& file,
                          const std::vector<LuaWord>& words, const ZoneNames& zones) {
    for (std::size_t at = 2; at + 2 < words.size(); ++at) {
        const LuaWord &name = words[at], &sign = words[at + 1], &number = words[at + 2];
        if (name.kind != LuaWord::Kind::name || !(sign.is("==") || sign.is("~=")) ||
            number.kind != LuaWord::Kind::number) {
            continue;
        }
        const LuaWord& owner = words[at - 2];
        const bool is_zone = !words[at - 1].is(".")
                                 ? zones.variables.contains(name.text)
                                 : zones.fields.contains(name.text) && !owner.is("state") &&
                                       !owner.is("options") && !owner.is("counters") &&
                                       !is_printed_field(engine, name.text);
        if (!is_zone) continue;
        const std::size_t first = start_of_name(words, at);
        if (first == 0 || words[first - 1].is("#")) continue;
        note_never_equal(engine, file, name, number, "a zone, which never equals a number",
                         "write # before a zone for the number of its cards");
    }
}

/// For each `face == "skull"` or `face == 6`, where `face` was last given a die's `roll()`.
void check_compared_faces(Engine& engine, const RuleFiles::File& file,
                          const std::vector<LuaWord>& words) {
    std::set<std::string_view> faces;
    for (std::size_t at = 1; at + 3 < words.size(); ++at) {
        const LuaWord &word = words[at], &next = words[at + 1], &value = words[at + 2];
        if (word.is("roll") && words[at - 1].is(":") && next.is("(") && value.is(")")) {
            const std::size_t first = start_of_name(words, at);
            if (first >= 2 && words[first - 1].is("=") && !words[at + 3].is("."))
                faces.insert(words[first - 2].text);
        }
        if (word.kind != LuaWord::Kind::name || words[at - 1].is(".")) continue;
        if (next.is("=")) faces.erase(word.text);
        const bool is_plain =
            value.kind == LuaWord::Kind::text || value.kind == LuaWord::Kind::number;
        if (!faces.contains(word.text) || !(next.is("==") || next.is("~=")) || !is_plain) {
            continue;
        }
        note_never_equal(engine, file, word, value,
                         "a die's face, which never equals a text or a number",
                         fmt::format("compare one of its fields, as in {:.60}.value", word.text));
    }
}

} // namespace

void check_compared_objects(Engine& engine) {
    ZoneNames zones;
    for (const RuleFiles::File& file : engine.files().all()) {
        const std::vector<LuaWord> words = lua_words(file.source->text());
        zones.variables.clear();
        zones.read(words);
        check_compared_zones(engine, file, words, zones);
        check_compared_faces(engine, file, words);
    }
}

} // namespace playproof::rules
