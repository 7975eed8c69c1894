#include "app/pull/links.hpp"
#include "support/support.hpp"

using namespace playproof;
using app::download_address;

// These are only rewritten. Nothing here is requested.

TEST_CASE("a Google Sheets link in any usual form becomes its export") {
    const std::string sheets = "https://docs.google.com/spreadsheets";
    struct Case {
        const char *link, *ending, *address;
    };
    for (const Case& one : std::vector<Case>{
             {"/d/ID", ".csv", "/d/ID/export?format=csv"},
             {"/d/ID/edit#gid=12", ".csv", "/d/ID/export?format=csv&gid=12"},
             {"/d/ID/edit?gid=1#gid=12&range=B2", ".tsv", "/d/ID/export?format=tsv&gid=12"},
             {"/d/ID/edit?usp=sharing", ".xlsx", "/d/ID/export?format=xlsx"},
             {"/u/1/d/ID/htmlview#gid=3", ".ods", "/d/ID/export?format=ods"},
             {"/d/ID/view?resourcekey=0-k", ".csv", "/d/ID/export?format=csv&resourcekey=0-k"},
             {"/d/ID/export?format=pdf&gid=3&range=A1:C9", ".csv",
              "/d/ID/export?format=csv&gid=3&range=A1:C9"},
             {"/d/e/2PACX/pubhtml", ".xlsx", "/d/e/2PACX/pub?output=xlsx"},
             {"/u/0/d/e/2PACX/pubhtml?gid=5&single=true", ".csv",
              "/d/e/2PACX/pub?output=csv&gid=5&single=true"},
             {"/d/e/2PACX/pub?output=csv", ".csv", "/d/e/2PACX/pub?output=csv"},
             {"/d/ID/gviz/tq?tqx=out:html&sheet=My cards", ".csv",
              "/d/ID/gviz/tq?sheet=My%20cards&tqx=out:csv"},
             {"/d/ID/gviz/tq?sheet=A", ".xlsx", "/d/ID/export?format=xlsx"}}) {
        CHECK(download_address(sheets + one.link, one.ending) == sheets + one.address);
    }
    CHECK_THROWS_AS(download_address(sheets + "/d/ID/edit", ".json"), Failure);
}

TEST_CASE("other share links lead to their files, and any other address is left alone") {
    const std::string drive = "https://drive.google.com/";
    for (const char* link : {"file/d/ID/view?usp=sharing", "open?id=ID", "uc?id=ID&export=view"})
        CHECK(download_address(drive + link, ".img") == drive + "uc?export=download&id=ID");
    CHECK(download_address("https://www.dropbox.com/scl/fi/x/a.csv?rlkey=k&dl=0", ".csv") ==
          "https://www.dropbox.com/scl/fi/x/a.csv?rlkey=k&dl=1");
    CHECK(download_address("https://github.com/a/b/blob/main/c.csv", ".csv") ==
          "https://github.com/a/b/blob/main/c.csv?raw=true");
    for (const char* link : {"https://docs.google.com.cards.test/spreadsheets/d/ID/edit",
                             "http://cards.test/a.csv?dl=0#top", "https://"})
        CHECK(download_address(link, ".csv") == link);
}
