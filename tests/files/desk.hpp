#pragma once

#include "base/text.hpp"
#include "support/support.hpp"

#include <map>

namespace playproof::test {

/// A designer's folder, with games in it.
struct Desk : Folder {
    /// With two cards, and rules whose pile runs out, so that `check` saves a replay.
    void add_game(const fs::path& folder, const std::string& name = "Trial") const {
        write(folder / "game.toml", "[game]\nname = '" + name +
                                        "'\nplayers = 2\nrules = 'rules.lua'\n"
                                        "[options]\ntake = 3\n"
                                        "[[deck]]\nid = 'd'\n"
                                        "cards = [{ name = 'One' }, { name = 'Two' }]\n");
        write(folder / "rules.lua", R"(
local pile, hand = game:zone("pile"), game:zone("hand")
function setup() pile:add(game.box.d) end
function play()
  game.players[1]:choose("Ready?", { "yes", "no" })
  pile:deal(hand, game.options.take)
  game:finish { winners = { game.players[1] } }
end)");
    }

    void edit(const fs::path& file, std::string_view from, std::string_view to) const {
        const std::string before = read(file);
        REQUIRE(contains(before, from));
        write(file, replace_all(before, from, to));
    }

    /// The words of `line` are parted by spaces.
    Run attempt(const std::string& line, const fs::path& in = {}) const {
        return run_playproof(split(line, ' '), path() / in, "1\n1\n");
    }

    Run works(const std::string& line, int exit_code = 0, const fs::path& in = {}) const {
        Run result = attempt(line, in);
        REQUIRE_MESSAGE(result.exit_code == exit_code, line, "\n", result.err);
        return result;
    }

    /// Fails the test unless the command names all of these, and changes no file.
    void refuses(const std::string& line, const std::vector<std::string>& named,
                 const fs::path& in = {}) const {
        const auto before = contents();
        const Run result = works(line, 2, in);
        for (const std::string& name : named) CHECK_CONTAINS(result.err, name);
        CHECK_CONTAINS(result.err, "hint:");
        CHECK_MESSAGE((contents() == before), line);
    }

    bool has(const fs::path& name) const { return fs::exists(fs::symlink_status(path() / name)); }

    void link(const fs::path& name, const fs::path& to) const {
        fs::create_directories((path() / name).parent_path());
        fs::create_symlink(path() / to, path() / name);
    }

    std::map<fs::path, std::string> contents() const {
        std::map<fs::path, std::string> all;
        for (const auto& entry : fs::recursive_directory_iterator(path())) {
            if (entry.is_symlink()) {
                all[entry.path()] = fs::read_symlink(entry.path());
            } else if (entry.is_regular_file()) {
                all[entry.path()] = read(entry.path());
            }
        }
        return all;
    }
};

inline const std::string small_check = "check game --games 10";
inline const std::string small_balance = "balance game --games 10 --bots random --ladder none";
inline const std::string small_export = "export game --to png --dpi 20";
inline const std::string small_print = "print game --only cards";
inline const std::string written_record = "out/game/.playproof-written.json";
inline const std::string pile_replay = "out/game/replays/ran-out-2p.json";

} // namespace playproof::test
