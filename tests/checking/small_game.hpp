#pragma once

#include "support/support.hpp"

namespace playproof::test {

/// A game in a temporary folder, to run commands on. It is for 2 or 3, and its deck "cards" has
/// six cards. Its rules follow a first line that gives it the zone `pile`, and a second that
/// shuffles the cards into that.
class SmallGame {
public:
    /// `more` is added to the game file, after the deck.
    explicit SmallGame(std::string_view rules, std::string_view more = {},
                       std::string_view rulebook = {});

    void set_rules(std::string_view rules) const;
    /// Runs `playproof COMMAND game ARGUMENTS...` in `folder`.
    Run run(const std::string& command, std::vector<std::string> arguments = {}) const;
    Run check(std::vector<std::string> arguments = {}) const;
    Value check_json(std::vector<std::string> arguments = {}) const;

    Folder folder;
};

/// Each code once, in order.
std::string codes_of(const Value& json);

} // namespace playproof::test
