#include "checking/small_game.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::test {

SmallGame::SmallGame(std::string_view rules, std::string_view more, std::string_view rulebook) {
    folder.write("game/game.toml",
                 fmt::format(R"([game]
name = "Small"
players = "2-3"
rules = "rules.lua"
{}
[[deck]]
id = "cards"
cards = [
  {{ name = "One", value = 1 }}, {{ name = "Two", value = 2 }}, {{ name = "Three", value = 3 }},
  {{ name = "Four", value = 4 }}, {{ name = "Five", value = 5 }}, {{ name = "Six", value = 6 }},
]
{})",
                             rulebook.empty() ? "" : "rulebook = 'rulebook.md'", more));
    if (!rulebook.empty()) folder.write("game/rulebook.md", rulebook);
    set_rules(rules);
}

void SmallGame::set_rules(std::string_view rules) const {
    folder.write("game/rules.lua",
                 fmt::format("local pile = game:zone('pile', {{ seen_by = 'nobody' }})\n"
                             "function setup() pile:add(game.box.cards) pile:shuffle() end{}",
                             rules));
}

Run SmallGame::run(const std::string& command, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {command, "game"});
    return run_playproof(std::move(arguments), folder.path());
}

Run SmallGame::check(std::vector<std::string> arguments) const {
    return run("check", std::move(arguments));
}

Value SmallGame::check_json(std::vector<std::string> arguments) const {
    arguments.emplace_back("--json");
    return check(std::move(arguments)).json();
}

std::string codes_of(const Value& json) {
    std::vector<std::string> codes;
    for (const Value& finding : json["findings"].list()) {
        const std::string& code = finding["code"].text();
        if (std::ranges::count(codes, code) == 0) codes.push_back(code);
    }
    return join(codes, " ");
}

} // namespace playproof::test
