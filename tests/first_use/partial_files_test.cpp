#include "support/support.hpp"

#include <map>

using namespace playproof;

namespace {

std::map<std::string, std::size_t> snapshot(const test::Folder& folder) {
    std::map<std::string, std::size_t> hashes;
    for (const std::string& name : folder.files())
        hashes[name] = std::hash<std::string>()(folder.read(name));
    return hashes;
}

test::Run shell(const std::string& script, const test::Folder& folder) {
    return test::run({"bash", "-c", script, test::program()}, folder.path());
}

} // namespace

TEST_CASE("a full disk leaves no partial file, and earlier output as it was") {
    const test::Folder folder;
    const test::Run started = shell(R"(ulimit -f 4; exec "$0" new game)", folder);
    CHECK(started.exit_code == 2);
    CHECK_CONTAINS(started.err, "game/");
    CHECK(folder.files().empty());

    folder.write("cards.csv", "name,qty\nHex,2\n");
    REQUIRE(shell(R"("$0" print cards.csv)", folder).exit_code == 0);
    folder.write("cards.csv", "name,qty\nOrc,3\n");
    const auto before = snapshot(folder);
    CHECK(shell(R"(ulimit -f 4; exec "$0" print cards.csv)", folder).exit_code == 2);
    CHECK(snapshot(folder) == before);
}

TEST_CASE("Ctrl-C while files are being written leaves none of them") {
    const test::Folder folder;
    std::string csv = "name,art\n";
    for (int card = 0; card < 40; ++card) {
        const std::string picture = std::to_string(card) + ".png";
        csv += "Hex," + picture + '\n';
        fs::resize_file(folder.write(picture, ""), 16U << 20U);
    }
    folder.write("cards.csv", csv);
    const auto before = folder.files();
    // Job control keeps bash from making its child deaf to Ctrl-C.
    const test::Run run = shell(R"(set -m; shopt -s dotglob nullglob
        "$0" new game --from cards.csv &
        until files=(game/*); [ ${#files[@]} -gt 0 ] || ! kill -0 $!; do :; done
        kill -INT $!; wait $!)",
                                folder);
    CHECK(run.exit_code == 130);
    CHECK(folder.files() == before);
}
