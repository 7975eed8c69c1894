#include "base/modules.hpp"
#include "base/files/typed_path.hpp"

#include "base/diagnostic.hpp"
#include "base/files/read_file.hpp"
#include "base/lua_text.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace playproof {
namespace {

/// Of all the modules of one script, since every match compiles them.
constexpr std::size_t most_module_bytes = 4 * mebibyte;

/// A script may have a function of that name, as for checking claims.
bool has_own_require(std::string_view script) {
    LuaWords words(script);
    for (LuaWord before, word = words.next(); !word.is(""); before = word, word = words.next()) {
        if (!word.is("require")) continue;
        LuaWords ahead = words;
        const bool is_set = ahead.next().is("=");
        const LuaWord value = ahead.next();
        if (before.is("function") || (is_set && !before.is(".") && value.is("function")) ||
            (is_set && before.is("local") && !value.is("require"))) {
            return true;
        }
    }
    return false;
}

class ModuleReader {
public:
    ModuleReader(const SourcePtr& script, std::vector<fs::path>& files, Diagnostics& diagnostics)
        : folder_(script->path().parent_path()), files_(files), diagnostics_(diagnostics) {}

    void follow(const SourcePtr& script, bool for_scenarios) {
        const std::string file = script->path().filename().string();
        for_scenarios_ = for_scenarios;
        scripts_.insert(file);
        follow(file, script);
    }

    Modules modules;

private:
    void follow(const std::string& file, const SourcePtr& source) {
        chain_.push_back(file);
        for (const LuaWord& name : written_out(source->text(), "require")) {
            read(name.text, {source, source->line_at(name.at)});
        }
        chain_.pop_back();
    }

    void read(std::string_view name, const Place& place) {
        const std::string file = module_file(name);
        if (file.empty()) {
            diagnostics_.refuse(Code::script_error,
                                fmt::format("\"{:.80}\" is no name of a module", name), place,
                                "a module lies in the script's folder or below it: require "
                                "\"effects\" reads effects.lua, and \"cards.red\" cards/red.lua");
        } else if (scripts_.contains(file)) {
            diagnostics_.refuse(Code::script_error,
                                fmt::format("{} runs by itself, so it cannot be required", file),
                                place,
                                "take this line out: global functions are shared already, and "
                                "other things can go in a module that both files require");
        } else if (const auto first = std::ranges::find(chain_, file); first != chain_.end()) {
            diagnostics_.refuse(
                Code::script_error,
                fmt::format("modules require each other in a circle: {}, then {} again",
                            join({first, chain_.end()}, ", then "), file),
                place, "move what they share into a module of its own, which requires neither");
        } else if (seen_.size() <= most_modules && seen_.insert(file).second) {
            open(file, place);
        }
    }

    void open(const std::string& file, const Place& place) {
        if (seen_.size() > most_modules) {
            diagnostics_.refuse(Code::too_large,
                                fmt::format("there are more than {} modules", most_modules), place,
                                "join some of them into one file");
            return;
        }
        const fs::path path = typed_path(file, folder_);
        files_.push_back(path);
        try {
            const std::string bytes = read_bytes(path, place, most_module_bytes);
            bytes_ += bytes.size();
            if (bytes_ > most_module_bytes) {
                throw Failure(Code::too_large,
                              fmt::format("with this one, the modules come to more than {} MiB",
                                          most_module_bytes / mebibyte),
                              place, "keep data in a spreadsheet, and only rules in Lua");
            }
            const SourcePtr source = decode_source(path, bytes);
            modules.push_back({file, source, for_scenarios_});
            follow(file, source);
        } catch (const Failure& failure) {
            diagnostics_.add(failure.diagnostic());
        }
    }

    fs::path folder_;
    std::vector<fs::path>& files_;
    Diagnostics& diagnostics_;
    std::set<std::string> scripts_, seen_;
    std::vector<std::string> chain_; ///< each file requires the next
    std::size_t bytes_ = 0;
    bool for_scenarios_ = false;
};

} // namespace

std::string module_file(std::string_view name) {
    if (name.ends_with(".lua")) name.remove_suffix(4);
    if (name.starts_with("./")) name.remove_prefix(2);
    const std::string file = replace_all(std::string(name), ".", "/");
    const auto is_plain = [](char c) {
        return is_name_char(c) || c == '-' || c == ' ' || static_cast<unsigned char>(c) > 0x7F;
    };
    for (const std::string& part : split(file, '/')) {
        if (part.empty() || !std::ranges::all_of(part, is_plain)) return {};
    }
    return file.empty() ? "" : file + ".lua";
}

Modules read_modules(const SourcePtr& script, const SourcePtr& scenarios,
                     std::vector<fs::path>& files, Diagnostics& diagnostics) {
    if (has_own_require(script->text())) return {};
    ModuleReader reader(script, files, diagnostics);
    reader.follow(script, false);
    if (scenarios && !has_own_require(scenarios->text())) reader.follow(scenarios, true);
    return std::move(reader.modules);
}

const SourcePtr& source_among(const Modules& modules, std::string_view file,
                              const SourcePtr& script) {
    const auto found = std::ranges::find(modules, file, &Module::file);
    return found == modules.end() ? script : found->source;
}

} // namespace playproof
