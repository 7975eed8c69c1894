#include "base/text.hpp"
#include "cli/command.hpp"
#include "support/support.hpp"

using namespace playproof;

namespace {

fs::path write_help(const test::Folder& folder, const std::string& kind, const std::string& name) {
    return folder.write(name, test::run_playproof({"shell-help", kind}).out);
}

} // namespace

TEST_CASE("the man page is well formed, and has every command and flag") {
    const test::Folder folder;
    const fs::path page = write_help(folder, "man", "playproof.1");
    const test::Run shown = test::run({"mandoc", "-Werror", "-Tascii", page});
    CHECK_MESSAGE(shown.exit_code == 0, shown.err);
    std::string text; // without the overstriking that makes bold
    for (const char c : shown.out) c == '\b' ? text.pop_back() : text.push_back(c);
    for (const cli::Command& command : cli::all_commands()) {
        CHECK_CONTAINS(text, "playproof " + command.name);
        for (const cli::Flag& flag : command.all_flags()) CHECK_CONTAINS(text, "--" + flag.name);
    }
}

TEST_CASE("each shell completes commands, flags and their values") {
    const test::Folder folder;
    write_help(folder, "bash", "bash");
    write_help(folder, "fish", "fish");
    write_help(folder, "zsh", "_playproof");
    // Zsh completes only on a terminal, so it is given one and a Tab is typed.
    folder.write("type.zsh", R"zsh(zmodload zsh/zpty
export TERM=xterm
zpty shell zsh -f -i
zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D'
zpty -w shell 'playproof() { print "got $* $((6 * 7))" }; print ready$((6 * 7))'
zpty -r shell seen '*ready42*'
zpty -w shell "playproof $1"$'\t'
zpty -r shell seen '*got * 42*'
print -r -- ${seen##*got })zsh");
    for (const auto& [typed, word] :
         std::vector<std::pair<std::string, std::string>>{{"pri", "print"},
                                                          {"new --fr", "--from"},
                                                          {"cards --count", "--count-column"},
                                                          {"print --sides du", "duplex"}}) {
        const char* bash = R"(. ./bash; COMP_WORDS=(playproof $0)
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _playproof; echo "${COMPREPLY[*]}")";
        CHECK(test::run({"bash", "-c", bash, typed}, folder.path()).out == word + '\n');
        const std::string fish = "source ./fish; complete -C 'playproof " + typed + "'";
        CHECK_CONTAINS(test::run({"fish", "--no-config", "-c", fish}, folder.path()).out, word);
        CHECK_CONTAINS(
            test::run({"timeout", "60", "zsh", "-f", "type.zsh", typed}, folder.path()).out, word);
    }
}
