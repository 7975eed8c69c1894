#include "support/support.hpp"

#include <algorithm>

using namespace playproof;
using namespace playproof::test;

TEST_CASE("explain says what a code means, however it was copied") {
    for (const char* typed : {"ran-out", "error[ran-out]:", "Ran_Out"}) {
        const Run run = run_playproof({"explain", typed});
        CHECK(run.exit_code == 0);
        CHECK(run.out == "ran-out (error)\n\n"
                         "The rules draw from a zone that has too few cards. That game stops.\n\n"
                         "The manual has more in docs/findings.md.\n");
    }
    const Value json = run_playproof({"explain", "skipped-row", "--json"}).json();
    CHECK(json["severities"] == Value::List{"warning", "note"});
}

TEST_CASE("explain offers the code that was meant") {
    const Run run = run_playproof({"explain", "ranout"});
    CHECK(run.exit_code == 2);
    CHECK_CONTAINS(run.err, "did you mean \"ran-out\"?");
}

TEST_CASE("codes sort as their names do, which orders the findings of a check") {
    CHECK(std::ranges::is_sorted(all_codes(), {}, &CodeEntry::name));
}
