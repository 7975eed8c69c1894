#include "support/support.hpp"

#include "base/diagnostic_output.hpp"
#include "base/files/read_file.hpp"
#include "base/json.hpp"
#include "load/load.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

namespace playproof::test {

Folder::Folder() {
    std::string pattern = (fs::temp_directory_path() / "playproof-test-XXXXXX").string();
    if (!mkdtemp(pattern.data())) throw std::runtime_error("cannot make a temporary folder");
    path_ = pattern;
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path Folder::write(const fs::path& name, std::string_view bytes) const {
    fs::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

std::string Folder::read(const fs::path& name) const {
    return read_bytes(path_ / name, {}, 1024 * mebibyte);
}

std::vector<std::string> Folder::files() const {
    std::vector<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(path_)) {
        if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(path_).string());
    }
    std::ranges::sort(names);
    return names;
}

Value Run::json() const { return parse_json(out); }

Run run(const std::vector<std::string>& command, const fs::path& in_folder,
        std::string_view input) {
    const Folder streams;
    streams.write("in", input);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    constexpr int writing = O_WRONLY | O_CREAT;
    posix_spawn_file_actions_addopen(&actions, 0, (streams / "in").c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 1, (streams / "out").c_str(), writing, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, (streams / "err").c_str(), writing, 0600);
    if (!in_folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, in_folder.c_str());

    std::vector<std::string> words = command;
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);
    pid_t child = 0;
    const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::runtime_error("cannot start " + command.front());

    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"),
            streams.read("err")};
}

Run run_playproof(std::vector<std::string> arguments, const fs::path& in_folder,
                  std::string_view input) {
    arguments.insert(arguments.begin(), program().string());
    return run(arguments, in_folder, input);
}

Game load_or_fail(const fs::path& path, const Selection& selection) {
    Diagnostics diagnostics;
    auto game = load::load_game(path, selection, diagnostics);
    if (!game || diagnostics.refused()) throw std::runtime_error(to_text(diagnostics));
    return std::move(*game);
}

std::vector<std::string> codes(const Diagnostics& diagnostics) {
    std::vector<std::string> all;
    for (const Diagnostic& diagnostic : diagnostics.all()) all.push_back(name_of(diagnostic.code));
    return all;
}

Value::List findings(const Value& json, std::string_view code) {
    Value::List matching = json["findings"].list();
    std::erase_if(matching, [&](const Value& finding) { return finding["code"] != code; });
    return matching;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

} // namespace playproof::test
