#include "base/diagnostic_output.hpp"
#include "support/support.hpp"

using namespace playproof;

TEST_CASE("a diagnostic quotes its line, with the caret under wide characters") {
    const auto source = std::make_shared<Source>("game.toml", "first\nname = \"勇者\", x = 1\n");
    const Diagnostic diagnostic{Severity::error, Code::syntax, "wrong", {source, 2, 14}, "mend it"};
    CHECK(to_text(diagnostic) == "error[syntax]: wrong\n"
                                 "  --> game.toml:2\n"
                                 "    2 | name = \"勇者\", x = 1\n"
                                 "      |                ^\n"
                                 "  hint: mend it\n");
}

TEST_CASE("a cell is named as the spreadsheet names it") {
    const auto sheet = std::make_shared<Source>("cards.xlsx", "", "Deck");
    CHECK(Place{sheet, 4, 0, 4, 28}.to_text() == "cards.xlsx, cell Deck!AB4");
}

TEST_CASE("JSON lists a finding once for each occurrence") {
    Diagnostics diagnostics;
    diagnostics.error(Code::tie, "a tie", {}, "").occurrences = {Value::Map{{"players", 3}},
                                                                 Value::Map{{"players", 4}}};
    const Value findings = to_findings(diagnostics);
    REQUIRE(findings.list().size() == 2);
    CHECK(findings[1]["players"] == 4);
    CHECK(findings[1]["code"] == "tie");
}

TEST_CASE("the worst problem decides the exit code") {
    Diagnostics diagnostics;
    diagnostics.note(Code::header_row, "", {});
    CHECK(diagnostics.exit_code(true) == ExitCode::fine);
    diagnostics.warn(Code::small_text, "", {}, "");
    CHECK(diagnostics.exit_code(false) == ExitCode::fine);
    CHECK(diagnostics.exit_code(true) == ExitCode::game_has_errors);
    diagnostics.error(Code::tie, "", {}, "");
    CHECK(diagnostics.exit_code(false) == ExitCode::game_has_errors);
    diagnostics.refuse(Code::usage, "", {}, "");
    CHECK(diagnostics.exit_code(false) == ExitCode::not_understood);
}
