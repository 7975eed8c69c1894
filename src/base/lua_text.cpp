#include "base/lua_text.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <optional>

namespace playproof {
namespace {

/// What lies in the long bracket, such as `[==[ ... ]==]`, that opens at `at`, which then moves
/// past it.
std::optional<std::string_view> take_long_bracket(std::string_view script, std::size_t& at) {
    if (at >= script.size() || script[at] != '[') return std::nullopt;
    const std::size_t second = script.find_first_not_of('=', at + 1);
    if (second == std::string_view::npos || script[second] != '[') return std::nullopt;
    const std::string closer = "]" + std::string(second - at - 1, '=') + "]";
    const std::size_t end = std::min(script.find(closer, second), script.size());
    at = std::min(end + closer.size(), script.size());
    return script.substr(second + 1, end - second - 1);
}

void pass_spaces_and_comments(std::string_view script, std::size_t& at) {
    while (true) {
        at = std::min(script.find_first_not_of(" \t\n\r\f\v", at), script.size());
        if (!script.substr(at).starts_with("--")) return;
        at += 2;
        if (!take_long_bracket(script, at)) at = std::min(script.find('\n', at), script.size());
    }
}

} // namespace

LuaWord LuaWords::next() {
    using Kind = LuaWord::Kind;
    pass_spaces_and_comments(script_, at_);
    const std::size_t begin = at_;
    if (at_end()) return {Kind::sign, {}, begin};
    const char first = script_[begin];
    if (const auto text = take_long_bracket(script_, at_)) return {Kind::text, *text, begin};
    if (first == '"' || first == '\'') {
        std::size_t end = begin + 1;
        while (end < script_.size() && script_[end] != first) end += script_[end] == '\\' ? 2 : 1;
        at_ = std::min(end + 1, script_.size());
        return {Kind::text, script_.substr(begin + 1, end - begin - 1), begin};
    }
    if (is_name_char(first)) {
        while (!at_end() && is_name_char(script_[at_])) ++at_;
        const bool is_number = first >= '0' && first <= '9';
        return {is_number ? Kind::number : Kind::name, script_.substr(begin, at_ - begin), begin};
    }
    const std::string_view two = script_.substr(begin, 2);
    const bool is_pair =
        two == ".." || two == "==" || two == "~=" || two == "<=" || two == ">=" || two == "//";
    at_ += is_pair ? 2 : 1;
    return {Kind::sign, script_.substr(begin, at_ - begin), begin};
}

std::vector<LuaWord> lua_words(std::string_view script) {
    std::vector<LuaWord> all;
    LuaWords words(script);
    for (LuaWord word = words.next(); !word.is(""); word = words.next()) all.push_back(word);
    return all;
}

std::vector<LuaWord> written_out(std::string_view script, std::string_view call) {
    const bool is_method = call.starts_with(':');
    if (is_method) call.remove_prefix(1);
    std::vector<LuaWord> found;
    if (script.find(call) == std::string_view::npos) return found;
    LuaWords words(script);
    for (LuaWord before, word = words.next(); !word.is(""); before = word, word = words.next()) {
        if (!word.is(call) || before.is(".") || before.is(":") != is_method) continue;
        LuaWords ahead = words;
        LuaWord argument = ahead.next();
        if (argument.is("(")) argument = ahead.next();
        if (argument.kind != LuaWord::Kind::text || ahead.next().is("..")) continue;
        if (argument.text.find('\\') != std::string_view::npos) continue;
        found.push_back({argument.kind, argument.text, word.at});
    }
    return found;
}

} // namespace playproof
