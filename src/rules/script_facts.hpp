#pragma once

#include "game/game.hpp"
#include "table/result.hpp"

// What can be told from a game's scripts without running them.

namespace playproof::rules {

using namespace table;

/// The rules and the modules that they require. Their lines are numbered through, from the rules'
/// first to the last module's last, so that one number names a line of any of them.
class RuleFiles {
public:
    struct File {
        std::string module; ///< empty for the rules
        SourcePtr source;
        int lines_before = 0;
    };

    explicit RuleFiles(const Game& game);

    const std::vector<File>& all() const { return files_; }
    int line_count() const;
    /// The file that has the line of that number. There must be rules.
    const File& file_of(int number) const;
    Place place(int number) const;
    /// 0 for a place in no such file.
    int number(const Place& place) const;

private:
    std::vector<File> files_;
};

/// Where a fault lies in this game's files. It may come from a shard or a replay, or from a copy
/// of the game that has probes.
Place place_in(const Game& game, const Fault& fault);

/// A `script-error` for each of the rules, the scenarios and the modules that is not valid Lua.
std::vector<Fault> check_syntax(const Game& game);

/// The lines of the `RuleFiles` that hold code, rising: what `Match::count_lines` can reach.
std::vector<int> code_lines(const Game& game);

struct Citation {
    std::string rule;
    Place place;
};

/// Every `game:rule("...")` whose id is written out, outside comments.
std::vector<Citation> cited_rules(const Game& game);

/// Likewise, the names given to `game:tally`, once each.
std::vector<std::string> tallied_names(const Game& game);

/// The text of all the `RuleFiles`, to look for a word in.
std::string rules_text(const Game& game);

/// Changes with the text of the rules or their modules, a card's fields or count, an option's value
/// or a limit.
std::string fingerprint(const Game& game);

} // namespace playproof::rules
