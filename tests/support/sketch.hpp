#pragma once

#include "base/random.hpp"
#include "rules/match.hpp"
#include "support/support.hpp"

namespace playproof::test {

/// Three cards that differ, two sets of pawns, and tokens.
constexpr std::string_view sketch_components = R"(
[options]
size = 2

[[deck]]
id = "cards"
cards = [
  { name = "Ant", value = 1, kind = "bug" },
  { name = "Bee", value = 2, kind = "bug", flies = true },
  { name = "Cat", value = 3, kind = "beast", width = 2 },
]

[[deck]]
id = "spare-pawns"
each = { colour = ["red", "blue"] }
cards = [{ name = "Pawn", count = 2 }]

[[token]]
id = "coin"
count = 3
)";

/// A two-player game with these rules.
inline Game sketch(std::string_view rules, std::string_view more_toml = {},
                   std::string_view scenarios = {}) {
    const Folder folder;
    folder.write("rules.lua", rules);
    if (!scenarios.empty()) folder.write("scenarios.lua", scenarios);
    folder.write("game.toml", "[game]\nplayers = 2\nrules = 'rules.lua'\n" +
                                  std::string(sketch_components) + std::string(more_toml));
    return load_or_fail(folder.path());
}

/// Plays to the end at random, suspending the rules and checking the table at every decision.
inline void play_on(rules::Match& match, Random random) {
    while (!match.over()) {
        if (const char* broken = table::broken_invariant(match)) FAIL(std::string(broken));
        match.choose(random.below(static_cast<std::uint32_t>(match.decision().count())));
    }
}

/// The first fault as "code:line: message (hint)", or "" if there is none.
inline std::string first_fault(const rules::Match& match) {
    if (match.faults().empty()) return "";
    const table::Fault& fault = match.faults().front();
    return name_of(fault.code) + ":" + std::to_string(fault.place.line) + ": " + fault.message +
           " (" + fault.hint + ")";
}

/// The `first_fault` of one random game.
inline std::string fault_in(std::string_view rules, std::string_view more_toml = {}) {
    const Game game = sketch(rules, more_toml);
    rules::Match match(game, 2);
    match.start(1);
    play_on(match, Random(1));
    return first_fault(match);
}

/// The text of each block of a manual page that is fenced as that language.
inline std::vector<std::string> fenced_blocks(const std::string& page,
                                              const std::string& language) {
    std::vector<std::string> blocks;
    const std::string fence = "```" + language + "\n";
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
        at += fence.size();
        blocks.push_back(page.substr(at, page.find("```", at) - at));
    }
    return blocks;
}

} // namespace playproof::test
