#include "script/explain.hpp"

#include "base/lua_text.hpp"
#include "base/text.hpp"
#include "script/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace playproof::script {
namespace {

struct Advice {
    std::string_view sign, hint;
};

constexpr std::string_view curly_hint =
    "Lua needs straight quotes (\" or '); a word processor made these curly";

/// By what the faulty line holds outside its texts and comments.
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
    {"*=", "Lua has no *=; write x = x * 2"},
    {"=>", "Lua writes \"at least\" as >="},
    {"=<", "Lua writes \"at most\" as <="},
    {"<>", "Lua writes \"not equal\" as ~="},
    {"/*", "a comment in Lua starts with --"},
    {" elif ", "Lua writes elif as elseif"},
});

/// By what Lua's message holds.
constexpr std::array syntax_advice = std::to_array<Advice>({
    {"syntax error near '=='", "a single = gives a value to a name; == only compares"},
    {"symbol near '//'", "a comment in Lua starts with --"},
    {"symbol near '#'", "a comment in Lua starts with --"},
    {"'end' expected near '='", "compare with ==; a single = gives a value to a name"},
    {"')' expected near '='", "compare with ==; a single = gives a value to a name"},
    {"'end' expected", "every function, if, for and while needs its own end"},
    {"'then' expected near '='", "compare with ==; a single = gives a value to a name"},
    {"'then' expected", "write if CONDITION then ... end"},
    {"'do' expected", "write for ... do ... end, or while CONDITION do ... end"},
    {"'}' expected", "look for a missing comma or closing brace"},
    {"')' expected", "look for a missing comma or closing bracket"},
    {"unfinished string", "close the text with the same kind of quote that opens it"},
    {"<eof> expected near '='", "compare with ==; a single = gives a value to a name"},
    {"<eof> expected near 'end'", "there may be one end too many above this line"},
    {"function arguments expected", "a call needs brackets, as in pile:shuffle()"},
    {"near '!'", "Lua writes ! as not"},
    {"near '<\\", "outside quotes and comments, Lua takes only plain English letters and signs"},
});

constexpr std::string_view count_hint = "write # before it for the number of its items";
constexpr std::string_view field_hint = "name one of its fields, as in card.cost";
constexpr std::string_view uncalled_hint = "it is a function; put brackets after it to call it";
constexpr std::string_view not_callable_hint =
    "it is not a function; look for a missing sign or comma, or a variable with a function's name";

/// By how Lua's message begins, and by what else it holds. The first that fits is given.
struct ErrorAdvice {
    std::string_view start, sign, hint;
};

constexpr std::array error_advice = std::to_array<ErrorAdvice>({
    {"attempt to", "for iterator",
     "go through a list or zone with ipairs: for _, card in ipairs(list) do"},
    {"attempt to compare", " nil", "one side has no value here"},
    {"attempt to compare", " zone", "write # before a zone for the number of its cards"},
    {"attempt to compare", " list", "write # before a list for the number of its items"},
    {"attempt to compare", " card", "compare one of the card's fields, as in card.cost"},
    {"attempt to compare", " player", "compare something of the player's, as in p.seat"},
    {"attempt to compare", " function", "one side is a function; put brackets after it to call it"},
    {"attempt to compare", " boolean",
     "one side is true or false; write a < b < c as a < b and b < c"},
    {"attempt to compare", "", "both sides must be numbers, or both texts"},
    {"attempt to concatenate", " a nil", "it has no value here"},
    {"attempt to concatenate", "",
     "only texts and numbers can be joined; wrap it in tostring(...)"},
    {"attempt to perform", " a nil", "give it a starting value, or write (value or 0)"},
    {"attempt to perform", " a zone", count_hint},
    {"attempt to perform", " a list", count_hint},
    {"attempt to perform", " a card", field_hint},
    {"attempt to perform", " a function", uncalled_hint},
    {"attempt to perform", " a boolean", "true and false are no numbers; write (value and 1 or 0)"},
    {"attempt to perform", "'n//0'", "it divides by zero; test for that first"},
    {"attempt to perform", "'n%%0'", "it divides by zero; test for that first"},
    {"attempt to perform", "'n%0'", "it divides by zero; test for that first"},
    {"attempt to perform", "", "it is not a number"},
    {"attempt to divide by zero", "", "test for that first"},
    {"attempt to add", "'string'", "+ adds numbers; texts are joined with .."},
    {"attempt to", "'string'", "a text is used as a number"},
    {"attempt to index", " a nil", "it has no value here"},
    {"attempt to index", " a function", uncalled_hint},
    {"attempt to index", "", "only a table, card, player or zone has fields"},
    {"attempt to call", "nil value (field '?')", "the table has no function under that key"},
    {"attempt to call", "nil value (global",
     "it is not set yet; move the function above this line"},
    {"attempt to call", "nil value (field", "there is no function of that name here"},
    {"attempt to call", "nil value (method", "there is no function of that name here"},
    {"attempt to call", " a nil", "it has no value here"},
    {"attempt to call", "", not_callable_hint},
    {"attempt to get length", " a nil", "it has no value here"},
    {"attempt to get length", "", "only a zone, list or text has a length"},
    {"bad 'for'", "", "for i = A, B counts between two numbers; for a list's length write #list"},
    {"'for' ", "", "for i = A, B counts between two numbers; for a list's length write #list"},
    {"", "no integer representation", "a whole number is needed here; divide with // to get one"},
    {"", "index is nil", "the key between [ and ] has no value"},
    {"bad argument", "", "check the values that this call is given"},
    {"assertion failed", "", "give assert a second value to say what was expected"},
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

/// The name in "... (field 'name')". A variable that Lua can name exists, so it is not misspelt.
std::string_view field_in(std::string_view message) {
    if (!message.ends_with("')")) return {};
    const std::string_view named = message.substr(message.rfind('('));
    if (!named.starts_with("(field '") && !named.starts_with("(method '")) return {};
    message.remove_suffix(2);
    return message.substr(message.rfind('\'') + 1);
}

/// A field that the script uses at least as often as `name`, and that `name` may misspell.
std::optional<std::string> likelier_field(std::string_view name, std::string_view source) {
    if (name.size() < 3) return std::nullopt;
    std::map<std::string_view, int> uses;
    bool is_of_library = false;
    LuaWords words(source);
    for (LuaWord owner, before, word = words.next(); !word.is("");) {
        const LuaWord after = words.next();
        if (word.kind == LuaWord::Kind::name &&
            (before.is(".") || before.is(":") || after.is("="))) {
            ++uses[word.text];
        }
        is_of_library |= word.is(name) && (before.is(":") || is_library_global(owner.text));
        owner = std::exchange(before, std::exchange(word, after));
    }
    const int own_uses = uses[name];
    if (own_uses > 2) return std::nullopt;
    std::vector<std::string> known = is_of_library ? library_words() : std::vector<std::string>();
    for (const auto& [word, count] : uses) {
        if (count >= own_uses) known.emplace_back(word);
    }
    std::erase(known, name);
    return nearest(name, known);
}

/// With a space at each end. What texts and comments hold cannot be the slip.
std::string code_of(std::string_view line) {
    std::string code = " ";
    std::size_t end = 0;
    for (const LuaWord& word : lua_words(line)) {
        if (word.at > end) code += ' ';
        code += word.kind == LuaWord::Kind::text ? "\"\"" : word.text;
        end = word.at + word.text.size();
    }
    return code + ' ';
}

/// For two slips that Lua reports as a missing end.
std::string hint_about_blocks(const Mistake& mistake, const std::vector<std::string>& lines) {
    const std::string& message = mistake.message;
    if (!message.starts_with("'end' expected") && !message.starts_with("<eof> expected")) return {};
    if (!message.ends_with("near <eof>")) {
        const bool follows_return = mistake.line >= 2 && !message.ends_with("near 'end'") &&
                                    code_of(lines[mistake.line - 2]).find(" return ") < 3;
        return follows_return ? "nothing may follow a return in its block; is an end missing?" : "";
    }
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const std::string code = code_of(lines[line]);
        if (code.find(" else if ") != std::string::npos &&
            code.find(" end ") == std::string::npos) {
            return fmt::format("\"else if\", in line {}, needs an end of its own; write elseif",
                               line + 1);
        }
    }
    return {};
}

} // namespace

Mistake explain_error(std::string_view raw, std::string_view source) {
    Mistake mistake = without_place(raw);
    const std::string& message = mistake.message;
    const auto advice = std::ranges::find_if(error_advice, [&](const ErrorAdvice& each) {
        return message.starts_with(each.start) && message.find(each.sign) != std::string::npos;
    });
    if (advice != error_advice.end()) mistake.hint = advice->hint;
    if (message.find("a nil value") != std::string::npos) {
        if (const auto word = likelier_field(field_in(message), source)) {
            mistake.hint = fmt::format("did you mean \"{}\"? If not: {}", *word, mistake.hint);
        }
    }
    if (mistake.chunk == "strategy" && message.ends_with("nil value (field 'state')")) {
        mistake.hint = "a strategy cannot see the rules' own values; declare this one there, as "
                       "with game:counter_each(\"life\"), and read it as view.me.life";
    }
    if (mistake.hint.empty()) mistake.hint = plain_error_hint;
    return mistake;
}

Mistake explain_syntax(std::string_view raw, std::string_view source) {
    Mistake mistake = without_place(raw);
    const std::vector<std::string> lines = split(source, '\n');
    if (mistake.line >= 1 && mistake.line <= std::ssize(lines)) {
        const std::string& line = lines[mistake.line - 1];
        const bool has_open_text = mistake.message.starts_with("unfinished string");
        mistake.hint = advice_for(code_of(line), line_advice);
        if (has_open_text)
            mistake.hint = advice_for(line, line_advice) == curly_hint ? curly_hint : "";
        if (mistake.hint.empty()) mistake.hint = hint_about_blocks(mistake, lines);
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
    static const std::map<std::string, std::string_view> spelt_otherwise = {
        {"true", "true"}, {"false", "false"}, {"nil", "nil"}, {"none", "nil"}, {"null", "nil"}};
    const auto otherwise = spelt_otherwise.find(lower(name));
    const auto close =
        otherwise == spelt_otherwise.end() ? nearest(name, known) : std::string(otherwise->second);
    return {fmt::format("nothing is named \"{}\" here", name),
            close ? fmt::format("did you mean \"{}\"?", *close)
                  : "a local must be declared above its use; a text needs quotes"};
}

} // namespace playproof::script
