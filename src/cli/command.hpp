#pragma once

#include "app/project.hpp"

#include <functional>
#include <map>

namespace playproof::cli {

struct Flag {
    std::string name;  ///< without the dashes
    std::string value; ///< its placeholder, such as "N"; empty for a switch
    std::string help;
    std::vector<std::string> choices; ///< if any, the only values allowed
    bool repeatable = false;
    char letter = '\0';
};

struct Operand {
    std::string name; ///< such as "GAME"
    std::string help;
    bool many = false;
    bool optional = false;
};

/// What was typed, by the name of the flag or operand. A value that does not suit throws a Failure.
class Arguments {
public:
    explicit Arguments(std::map<std::string, std::vector<std::string>> values);

    bool has(const std::string& name) const;
    std::vector<std::string> all(const std::string& name) const;
    std::optional<std::string> text(const std::string& name) const;
    std::optional<std::int64_t> whole(const std::string& name, std::int64_t min,
                                      std::int64_t max) const;
    /// The shared flags, and the first GAME.
    app::Request request() const;

private:
    std::map<std::string, std::vector<std::string>> values_;
};

/// Each file `commands/<name>.cpp` defines `Command <name>_command()`, and the build lists them.
struct Command {
    std::string name;
    int rank = 0; ///< its position in the help
    std::string summary;
    /// A command with a GAME operand takes the shared flags too; every command takes `--json`.
    std::vector<Operand> operands;
    std::vector<Flag> flags;
    std::vector<std::string> examples; ///< whole command lines
    /// The diagnostics are printed afterwards, and decide the exit code.
    app::Outcome (*run)(const Arguments& arguments, Diagnostics& diagnostics) = nullptr;

    /// Its own flags, then the shared ones.
    std::vector<Flag> all_flags() const;
};

/// Those that say how a bare table is read.
std::vector<Flag> table_flags();
/// Those that say how a folder of pictures or a PDF is read. Each stands for a key of a deck.
std::vector<Flag> finished_flags();
Flag confine_flag();
Operand game_operand();
/// One value of a flag as a whole number. Throws a Failure if it is none, or out of range.
std::int64_t whole_flag(const std::string& name, const std::string& typed, std::int64_t min,
                        std::int64_t max);

/// Opens GAME, runs the job on it if it was understood, and settles the findings.
app::Outcome with_project(const Arguments& arguments, Diagnostics& diagnostics,
                          const std::function<app::Outcome(const app::Project&)>& job);

/// In the order of the help.
std::vector<Command> all_commands();

} // namespace playproof::cli
