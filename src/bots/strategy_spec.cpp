#include "bots/strategy_spec.hpp"

#include "base/files/outside_files.hpp"
#include "base/files/read_file.hpp"
#include "base/files/typed_path.hpp"
#include "base/strategy_name.hpp"
#include "base/text.hpp"
#include "script/chunk.hpp"

#include <fmt/core.h>

#include <map>

namespace playproof::bots {
namespace {

std::vector<fs::path> folders_of(const Game& game) {
    if (!game.rules) return {game.folder};
    return {game.folder, game.rules->path().parent_path()};
}

fs::path find_strategy(std::string_view file, const Game& game) {
    std::error_code ignored;
    if (fs::exists(file, ignored)) return file;
    for (const fs::path& folder : folders_of(game)) {
        if (fs::exists(folder / file, ignored)) return folder / file;
        if (fs::path typed = typed_path(file, folder); fs::exists(typed, ignored)) return typed;
    }
    return file;
}

Value read_parameters(std::string_view typed, std::string_view file) {
    Value parameters = Value::List{};
    if (typed.size() == file.size()) return parameters;
    for (const std::string& parameter : split(typed.substr(file.size() + 1), ':')) {
        if (trim(parameter).empty()) {
            throw Failure(Code::unknown_bot, fmt::format("\"{}\" has an empty parameter", typed),
                          {}, fmt::format("write a word after each colon, or just {}", file));
        }
        parameters.push(guess_value(trim(parameter)));
    }
    return parameters;
}

/// Throws a Failure for what would keep it from playing as it was asked to.
void check_strategy(const BotSpec& spec) {
    bool chooses = false, reads_parameters = false;
    const auto check = [&](const SourcePtr& source) {
        const script::Chunk chunk = script::compile(source->text(), "strategy");
        if (chunk.mistake) {
            throw Failure(Code::bad_strategy, chunk.mistake->message, {source, chunk.mistake->line},
                          chunk.mistake->hint);
        }
        chooses = chooses || chunk.globals_set.contains("choose");
        reads_parameters = reads_parameters || chunk.globals_read.contains("parameters");
    };
    check(spec.script);
    for (const Module& module : spec.modules) check(module.source);
    if (!chooses) {
        throw Failure(Code::bad_strategy, "this strategy has no function named choose",
                      {spec.script}, "write function choose(decision, view) ... end");
    }
    if (!spec.parameters.list().empty() && !reads_parameters) {
        throw Failure(Code::bad_strategy,
                      fmt::format("this strategy is given \"{}\", but reads no parameters",
                                  spec.parameters.to_text()),
                      {spec.script},
                      "read what follows the colon as parameters[1], or leave it out");
    }
}

/// `is_users` if the path is as it was typed, and was not found beside the game.
std::optional<BotSpec> read_strategy_at(const fs::path& path, bool is_users, std::string_view typed,
                                        const Game& game, Diagnostics& diagnostics) {
    const std::string_view file = strategy_file(typed).value_or(typed);
    BotSpec spec{.name = std::string(typed), .kind = std::string(strategy_kind)};
    try {
        spec.parameters = read_parameters(typed, file);
        spec.script = read_source(path);
        // The modules beside it are the user's too, unless they came with the game.
        std::optional<NotTheGames> own;
        if (is_users &&
            !is_within(real_path(fs::absolute(path).parent_path()), real_path(game.folder)))
            own.emplace();
        std::vector<fs::path> files;
        spec.modules = read_modules(spec.script, nullptr, files, diagnostics);
        // Without a module that could not be read, the rest would only seem to be at fault.
        if (files.size() > spec.modules.size()) return std::nullopt;
        check_strategy(spec);
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
        return std::nullopt;
    }
    return spec;
}

/// The Lua files beside the game and its rules that define `choose`, by name.
std::map<std::string, fs::path> strategies_beside(const Game& game) {
    constexpr std::size_t most_looked_at = 100;
    std::map<std::string, fs::path> found;
    for (const fs::path& folder : folders_of(game)) {
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator(folder / ".", ignored)) {
            const std::string name = entry.path().filename().string();
            if (strategy_file(name) != name || name.find(',') != std::string::npos) continue;
            if (found.size() < most_looked_at) found.emplace(name, folder / name);
        }
    }
    std::erase_if(found, [&](const auto& each) {
        if (game.rules && real_path(each.second) == real_path(game.rules->path())) return true;
        try {
            return !script::compile(read_source(each.second)->text(), "strategy")
                        .globals_set.contains("choose");
        } catch (const Failure&) {
            return true;
        }
    });
    return found;
}

} // namespace

std::optional<BotSpec> read_strategy(std::string_view typed, const Game& game,
                                     Diagnostics& diagnostics) {
    const std::string_view file = strategy_file(typed).value_or(typed);
    const fs::path path = find_strategy(file, game);
    return read_strategy_at(path, path == file, typed, game, diagnostics);
}

std::vector<std::string> strategies_of(const Game& game) {
    std::vector<std::string> names;
    for (const auto& [name, path] : strategies_beside(game)) names.push_back(name);
    return names;
}

std::optional<BotSpec> read_strategy_of(const Game& game, std::string_view typed) {
    const std::optional<std::string_view> file = strategy_file(typed);
    if (!file) return std::nullopt;
    const std::map<std::string, fs::path> known = strategies_beside(game);
    const auto found = known.find(std::string(*file));
    if (found == known.end()) return std::nullopt;
    Diagnostics refusal;
    std::optional<BotSpec> spec = read_strategy_at(found->second, false, typed, game, refusal);
    refusal.throw_first_error();
    return spec;
}

} // namespace playproof::bots
