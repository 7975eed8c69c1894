#pragma once

#include "app/project.hpp"
#include "audit/audit.hpp"

namespace playproof::layout {
class Composer;
}

namespace playproof::app {

inline constexpr const char* audit_page_name = "audit.html";

/// A question about a draw, as it was typed.
struct OddsQuestion {
    struct Wish {
        std::string condition;
        std::optional<std::int64_t> at_least, at_most, exactly;
    };

    std::vector<std::string> decks; ///< shuffled together; may be empty if the game has one
    std::vector<Wish> wishes;       ///< one or two
    int draw = 7;
    int turns = 1;
    int per_turn = 1;
};

/// Audits the game, and writes the page and its JSON.
Outcome run_audit(const Project& project, const audit::AuditRequest& request,
                  Diagnostics& diagnostics);
/// Writes nothing. Of the audit's findings it reports the slips that may have changed the answer.
/// Throws a Failure if the question cannot be answered.
Outcome answer_odds(const Project& project, const OddsQuestion& question, bool colour,
                    Diagnostics& diagnostics);

/// The page alone, for a kit, which has fewer pictures. Its findings are on it and nowhere else.
std::string kit_audit_html(const Project& project, layout::Composer& composer);
/// The same with every picture that `run_audit` gives it.
std::string live_audit_html(const Project& project);

} // namespace playproof::app
