#include "app/new.hpp"

#include "app/new/from_finished.hpp"
#include "app/new/templates.hpp"
#include "base/embedded.hpp"
#include "base/files/output_files.hpp"
#include "base/files/read_file.hpp"
#include "base/files/typed_path.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "load/load.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof {
EmbeddedFolder template_files();
EmbeddedFolder schema_files();
EmbeddedFolder lua_api_files();
} // namespace playproof

namespace playproof::app {
namespace {

bool is_taken(const fs::path& path) {
    std::error_code error;
    return fs::exists(fs::symlink_status(path, error));
}

/// What lets editors complete keys and Lua. Any that the folder has already are kept.
void add_editor_files(const fs::path& folder, std::vector<NewFile>& files) {
    const auto add = [&](const fs::path& name, std::string_view bytes) {
        if (!is_taken(folder / name)) files.push_back({name, {}, std::string(bytes)});
    };
    add(".luarc.json", find_embedded(template_files(), "editor/.luarc.json")->bytes);
    for (const EmbeddedFolder embedded : {schema_files(), lua_api_files()}) {
        for (const EmbeddedFile& file : embedded)
            add(fs::path(".playproof") / file.path, file.bytes);
    }
}

void refuse_to_overwrite(const fs::path& folder, const std::vector<NewFile>& files) {
    std::vector<std::string> taken;
    for (const NewFile& file : files) {
        // A name in another case would be the same file on Windows.
        if (is_taken(typed_path(file.name.native(), folder))) taken.push_back(file.name.string());
    }
    std::error_code error;
    const bool is_file = is_taken(folder) && !fs::is_directory(folder, error);
    if (taken.empty() && !is_file) return;
    throw Failure(Code::already_exists,
                  is_file
                      ? fmt::format("\"{}\" already exists, and is not a folder", folder.string())
                      : fmt::format("\"{}\" already has {}", folder.string(), listed(taken, "and")),
                  {},
                  is_file && spreadsheet::is_table_file(folder)
                      ? "to make a game of a spreadsheet: playproof new DIR --from FILE"
                      : "nothing was written; choose another folder");
}

std::string as_shell_word(const std::string& word) {
    const bool plain = word.find_first_of(" \t\n'\"\\$`&|;<>()*?[]{}#~!") == std::string::npos;
    return plain ? word : "'" + replace_all(word, "'", "'\\''") + "'";
}

Outcome describe_new_game(const fs::path& folder, const std::vector<NewFile>& files) {
    std::vector<std::vector<std::string>> rows;
    Value names = Value::List{};
    for (const NewFile& file : files) {
        names.push(file.name.string());
        if (!file.about.empty())
            rows.push_back({printable(file.name.string()), printable(file.about)});
    }
    const std::string shown = printable(folder.string());
    return {fmt::format("Made a game in {}:\n\n{}\nNext: playproof build {}\n", shown,
                        text_table(rows, "ll"), as_shell_word(shown)),
            Value::Map{{"folder", folder.string()}, {"files", std::move(names)}}};
}

} // namespace

Outcome new_game(const fs::path& folder, std::string_view template_name,
                 const std::optional<fs::path>& cards, const Request& request,
                 Diagnostics& diagnostics) {
    if (folder.empty())
        throw Failure(Code::usage, "DIR is empty", {}, "name a folder, such as my-game");
    std::vector<NewFile> files =
        !cards ? files_of_template(template_name)
        : load::holds_finished_cards(*cards)
            ? files_for_finished_cards(folder, *cards, request, diagnostics)
            : files_for_spreadsheet(folder, *cards, request, diagnostics);
    if (files.empty()) return {};
    refuse_to_overwrite(folder, files);
    add_editor_files(folder, files);

    OutputFiles output({folder});
    for (const NewFile& file : files) {
        constexpr std::size_t largest_copy = 512 * mebibyte;
        output.write(folder / file.name, file.copy_of.empty()
                                             ? file.bytes
                                             : read_bytes(file.copy_of, {}, largest_copy));
    }
    output.commit(diagnostics);
    return describe_new_game(folder, files);
}

} // namespace playproof::app
