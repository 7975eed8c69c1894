#include "script/explain.hpp"

#include "base/text.hpp"
#include "script/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

namespace playproof::script {
namespace {

struct Advice {
    std::string_view sign, hint;
};

constexpr std::string_view curly_hint =
    "Lua needs straight quotes (\" or '); a word processor made these curly";

/// By what the faulty line holds.
constexpr std::array line_advice = std::to_array<Advice>({
    {"\u201C", curly_hint},
    {"\u201D", curly_hint},
    {"\u2018", curly_hint},
    {"\u2019", curly_hint},
    {"\u201E", curly_hint},
    {"\u2013", "this line has a long dash; type a plain - for minus and -- for a comment"},
    {"\u2014", "this line has a long dash; type a plain - for minus and -- for a comment"},
    {"\u2212", "this line has a typeset minus sign; type a plain -"},
    {"\u00A0", "this line has a no-break space, as pasted text often does; retype its spaces"},
    {"\u3000", "this line has a full-width space; retype its spaces"},
    {"!=", "Lua writes \"not equal\" as ~="},
    {"&&", "Lua writes && as and"},
    {"||", "Lua writes || as or"},
    {"+=", "Lua has no +=; write x = x + 1"},
    {"-=", "Lua has no -=; write x = x - 1"},
    {"++", "Lua has no ++; write x = x + 1"},
    {"// ", "a comment in Lua starts with --"},
    {"elif ", "Lua writes elif as elseif"},
});

/// By what Lua's message holds.
constexpr std::array syntax_advice = std::to_array<Advice>({
    {"'end' expected", "every function, if, for and while needs its own end"},
    {"'then' expected near '='", "compare with ==; a single = gives a value to a name"},
    {"'then' expected", "write if CONDITION then ... end"},
    {"'do' expected", "write for ... do ... end, or while CONDITION do ... end"},
    {"'}' expected", "look for a missing comma or closing brace"},
    {"')' expected", "look for a missing comma or closing bracket"},
    {"unfinished string", "close the text with the same kind of quote that opens it"},
    {"<eof> expected near '='", "compare with ==; a single = gives a value to a name"},
    {"<eof> expected", "there may be one end too many above this line"},
    {"function arguments expected", "a call needs brackets, as in pile:shuffle()"},
    {"near '!'", "Lua writes ! as not"},
    {"near '<\\", "outside quotes and comments, Lua takes only plain English letters and signs"},
});

constexpr std::array error_advice = std::to_array<Advice>({
    {"attempt to compare", "both sides must be numbers, or both texts; a missing field is nil"},
    {"attempt to concatenate", "only texts and numbers can be joined; wrap it in tostring(...)"},
    {"arithmetic on a nil", "give it a starting value, or write (value or 0)"},
    {"attempt to perform arithmetic", "it is not a number; a field or # may be missing"},
    {"attempt to index a nil", "it has no value here; an empty zone's top() and a pass are nil"},
    {"for iterator", "go through a list or zone with ipairs: for _, card in ipairs(list) do"},
    {"attempt to call", "it is not a function here; a local function must come before its use"},
    {"attempt to get length", "only a zone, list or text has a length"},
    {"no integer representation", "a whole number is needed here; divide with // to get one"},
    {"index is nil", "the key between [ and ] has no value"},
    {"bad argument", "check the values that this call is given"},
    {"assertion failed", "give assert a second value to say what was expected"},
});

template <std::size_t size>
std::string advice_for(std::string_view text, const std::array<Advice, size>& table) {
    for (const Advice& advice : table) {
        if (text.find(advice.sign) != std::string_view::npos) return std::string(advice.hint);
    }
    return {};
}

/// Splits "rules:12: message".
Mistake without_place(std::string_view raw) {
    const std::size_t first = raw.find(':'), second = raw.find(": ", first + 1);
    if (first != std::string_view::npos && second != std::string_view::npos) {
        if (const auto line = parse_whole(raw.substr(first + 1, second - first - 1))) {
            return {.message = std::string(raw.substr(second + 2)),
                    .chunk = std::string(raw.substr(0, first)),
                    .line = static_cast<int>(*line)};
        }
    }
    return {std::string(raw)};
}

/// The name in "... (field 'name')".
std::string_view named_in(std::string_view message) {
    if (!message.ends_with("')")) return {};
    message.remove_suffix(2);
    return message.substr(message.rfind('\'') + 1);
}

/// A word that the script uses more often than `name`, and that `name` may misspell.
std::optional<std::string> likelier_word(std::string_view name, std::string_view source) {
    std::map<std::string, int> uses;
    for (auto at = source.begin(); at != source.end();) {
        const auto begin = std::find_if(at, source.end(), is_name_char);
        at = std::find_if_not(begin, source.end(), is_name_char);
        ++uses[std::string(begin, at)];
    }
    const int own_uses = uses[std::string(name)];
    if (name.size() < 3 || own_uses > 2) return std::nullopt;
    std::vector<std::string> words = library_words();
    for (const auto& [word, count] : uses) {
        if (count >= own_uses) words.push_back(word);
    }
    std::erase(words, name);
    return nearest(name, words);
}

} // namespace

Mistake explain_error(std::string_view raw, std::string_view source) {
    Mistake mistake = without_place(raw);
    mistake.hint = advice_for(mistake.message, error_advice);
    if (mistake.message.find("a nil value") != std::string::npos) {
        if (const auto word = likelier_word(named_in(mistake.message), source)) {
            mistake.hint = fmt::format("did you mean \"{}\"? If not: {}", *word, mistake.hint);
        }
    }
    if (mistake.hint.empty()) mistake.hint = plain_error_hint;
    return mistake;
}

Mistake explain_syntax(std::string_view raw, std::string_view source) {
    Mistake mistake = without_place(raw);
    const std::vector<std::string> lines = split(source, '\n');
    if (mistake.line >= 1 && mistake.line <= std::ssize(lines)) {
        const std::string& line = lines[mistake.line - 1];
        mistake.hint = advice_for(line.substr(0, line.find("-- ")), line_advice);
    }
    if (mistake.hint.empty()) mistake.hint = advice_for(mistake.message, syntax_advice);
    if (mistake.hint.empty()) mistake.hint = "the slip is on this line or just before it";
    // Lua shows one byte of a character that it does not take, which helps nobody.
    if (const std::size_t at = mistake.message.find(" near '<\\"); at != std::string::npos) {
        mistake.message.resize(at);
    }
    mistake.message = "this is not valid Lua: " +
                      replace_all(mistake.message, "near <eof>", "before the text ends");
    return mistake;
}

Mistake explain_unknown_name(std::string_view name, const std::vector<std::string>& known) {
    static const std::map<std::string_view, std::string_view> left_out = {
        {"io", "scripts cannot reach files; put data in the game file"},
        {"os", "scripts cannot reach the system or its clock; for chance use game:roll"},
        {"require", "only rules, scenarios and strategies have modules"},
        {"dofile", "write require \"name\" for the file name.lua beside the script"},
        {"loadfile", "write require \"name\" for the file name.lua beside the script"},
        {"package", "write require \"name\" for the file name.lua beside the script"},
        {"load", "write the code as a function"},
        {"debug", "use game:log, and read the replay"},
        {"pcall", "it would hide faults; test the condition first"},
        {"xpcall", "it would hide faults; test the condition first"},
        {"coroutine", "a decision already waits for its answer; use ordinary loops"},
        {"collectgarbage", "memory is managed for you"},
    };
    if (const auto found = left_out.find(name); found != left_out.end()) {
        return {fmt::format("\"{}\" is not available to scripts", name),
                std::string(found->second)};
    }
    const auto close = nearest(name, known);
    return {fmt::format("nothing is named \"{}\" here", name),
            close ? fmt::format("did you mean \"{}\"?", *close)
                  : "a local must be declared above its use; a text needs quotes"};
}

} // namespace playproof::script
