#include "installed.hpp"

using namespace playproof;
using test::output_of;

// The clone's build takes its objects from the compiler cache that scripts/test has filled.
TEST_CASE("a fresh clone builds and installs, and is then not needed") {
    const test::Folder folder;
    const fs::path clone = folder / "dépôt cloné";
    output_of({"git", "clone", "--quiet", "file://" + test::repository().string(), clone});
    output_of({"env", "LC_ALL=C", clone / "scripts/run", "--version"}, folder.path());
    output_of({"env", "LC_ALL=C", "cmake", "--install", clone / "build", "--prefix",
               folder / "installé ici"});
    fs::remove_all(clone);
    test::check_installed(folder / "installé ici");
}
