#pragma once

#include "base/code.hpp"
#include "base/place.hpp"
#include "base/value.hpp"

#include <exception>
#include <string>
#include <vector>

namespace playproof {

enum class ExitCode : std::uint8_t { fine = 0, game_has_errors = 1, not_understood = 2 };

/// One problem, from any stage.
struct Diagnostic {
    Severity severity = Severity::error;
    Code code = Code::internal;
    std::string message;
    Place place;
    std::string hint;
    /// Shown beside the place, such as `rule "end-of-round"`.
    std::string context;
    /// Further lines, such as a rate.
    std::vector<std::string> notes;
    /// Further JSON keys, such as "deck", "card", "field" and "rule".
    Value details;
    /// When present, JSON lists the finding once for each, with its keys: one per player count.
    std::vector<Value> occurrences;
    /// The command that replays it, if any.
    std::string replay_command;
    /// By an `[[accept]]`, which made it a note.
    bool is_accepted = false;
    /// The command or a file could not be understood, rather than the game being at fault.
    bool not_understood = false;
    /// Another diagnostic says it too, so the terminal leaves this one out. JSON lists both.
    bool is_retold = false;
};

/// Collects every problem of a run. Not thread-safe: give each worker its own and append them.
/// A reference returned here lasts until the next diagnostic is added.
class Diagnostics {
public:
    Diagnostic& add(Diagnostic diagnostic);
    /// The input could not be understood: exit 2.
    Diagnostic& refuse(Code code, std::string message, Place place, std::string hint);
    /// The game has a fault: exit 1.
    Diagnostic& error(Code code, std::string message, Place place, std::string hint);
    Diagnostic& warn(Code code, std::string message, Place place, std::string hint);
    Diagnostic& note(Code code, std::string message, Place place, std::string hint = {});
    void append(const Diagnostics& others);
    /// Keeps the first of those with the same code, message and place.
    void drop_repeats();

    const std::vector<Diagnostic>& all() const { return all_; }
    std::vector<Diagnostic>& all() { return all_; }
    int count(Severity severity) const;
    /// The first error, as a Failure, for work that cannot be done in part.
    void throw_first_error() const;
    bool refused() const;
    ExitCode exit_code(bool warnings_fail) const;

private:
    std::vector<Diagnostic> all_;
};

/// Thrown where work cannot go on. The command line reports it with the others and exits 2.
class Failure : public std::exception {
public:
    Failure(Code code, std::string message, Place place, std::string hint);

    const Diagnostic& diagnostic() const { return *diagnostic_; }
    const char* what() const noexcept override { return diagnostic_->message.c_str(); }

private:
    std::shared_ptr<Diagnostic> diagnostic_;
};

} // namespace playproof
