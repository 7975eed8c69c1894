#pragma once

#include "support/support.hpp"

namespace playproof::test {

inline std::string output_of(const std::vector<std::string>& command, const fs::path& folder = {}) {
    const Run done = run(command, folder);
    REQUIRE_MESSAGE(done.exit_code == 0, command[0], " failed:\n", done.out, done.err);
    return done.out;
}

/// Does what a designer does first, with only what is below `prefix`.
inline void check_installed(const fs::path& prefix) {
    for (const char* file :
         {"man/man1/playproof.1.gz", "bash-completion/completions/playproof",
          "fish/vendor_completions.d/playproof.fish", "playproof/schemas/game.schema.json",
          "doc/playproof/copyright", "doc/playproof/docs/spreadsheets.md"}) {
        CHECK_MESSAGE(fs::exists(prefix / "share" / file), std::string(file));
    }
    CHECK_CONTAINS(output_of({"zcat", prefix / "share/man/man1/playproof.1.gz"}), ".TH PLAYPROOF");

    const Folder home;
    const fs::path work = home / "mes jeux d'été";
    fs::create_directory(work);
    for (const char* command : {"new", "build"}) {
        output_of({"env", "-i", "LC_ALL=C", "ASAN_OPTIONS=detect_leaks=0",
                   "HOME=" + home.path().string(), prefix / "bin/playproof", command, "jeu à moi"},
                  work);
    }
    CHECK_CONTAINS(output_of({"pdftotext", work / "out/jeu à moi/cards.pdf", "-"}), "Lost Crown");
}

} // namespace playproof::test
