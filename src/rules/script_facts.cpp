#include "rules/script_facts.hpp"

#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "script/chunk.hpp"

#include <algorithm>

namespace playproof::rules {
namespace {

/// Past the long bracket, such as `[==[ ... ]==]`, that opens at `at`; or `at`, if none does.
std::size_t past_long_bracket(std::string_view text, std::size_t at) {
    if (at >= text.size() || text[at] != '[') return at;
    const std::size_t second = text.find_first_not_of('=', at + 1);
    if (second == std::string_view::npos || text[second] != '[') return at;
    const std::string closer = "]" + std::string(second - at - 1, '=') + "]";
    return std::min(text.find(closer, second), text.size() - closer.size()) + closer.size();
}

/// Past the comment or text that starts at `at`; or `at`, if none does.
std::size_t past_comment_or_text(std::string_view text, std::size_t at) {
    if (text.substr(at).starts_with("--")) {
        const std::size_t end = past_long_bracket(text, at + 2);
        return end > at + 2 ? end : std::min(text.find('\n', at), text.size());
    }
    if (text[at] != '"' && text[at] != '\'') return past_long_bracket(text, at);
    std::size_t end = at + 1;
    while (end < text.size() && text[end] != text[at]) end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
}

/// The first argument of each call of the method, where that is a plain text and nothing more.
std::vector<Citation> written_out(const SourcePtr& source, std::string_view method) {
    std::vector<Citation> found;
    if (!source) return found;
    const std::string_view text = source->text();
    for (std::size_t at = 0; at < text.size();) {
        if (text.substr(at).starts_with(method)) {
            const std::size_t open = text.find_first_not_of(" \t\n(", at + method.size());
            if (open < text.size() && (text[open] == '"' || text[open] == '\'')) {
                const std::size_t end = past_comment_or_text(text, open);
                const std::string_view name = text.substr(open + 1, end - open - 2);
                if (!trim(text.substr(end)).starts_with("..") && name.find('\\') >= name.size()) {
                    found.push_back({std::string(name), {source, source->line_at(at)}});
                }
            }
        }
        at = std::max(past_comment_or_text(text, at), at + 1);
    }
    return found;
}

} // namespace

std::vector<Fault> check_syntax(const Game& game) {
    std::vector<Fault> faults;
    for (const SourcePtr& source : {game.rules, game.scenarios}) {
        if (!source) continue;
        if (const auto mistake = script::compile(source->text(), "script").mistake) {
            faults.push_back(
                {mistake->code, mistake->message, mistake->hint, {source, mistake->line}});
        }
    }
    return faults;
}

std::vector<int> code_lines(const Game& game) {
    if (!game.rules) return {};
    const std::set<int> lines = script::compile(game.rules->text(), "rules").lines;
    return {lines.begin(), lines.end()};
}

std::vector<Citation> cited_rules(const Game& game) { return written_out(game.rules, ":rule"); }

std::vector<std::string> tallied_names(const Game& game) {
    std::set<std::string> names;
    for (Citation& call : written_out(game.rules, ":tally")) names.insert(std::move(call.rule));
    return {names.begin(), names.end()};
}

std::string fingerprint(const Game& game) {
    Fingerprint print;
    print.add(game.rules ? game.rules->text() : "");
    for (const Deck& deck : game.decks) {
        print.add(deck.id);
        for (const Card& card : deck.cards) {
            print.add(card.id).add(static_cast<std::uint64_t>(card.count));
            for (const Field& field : card.fields) print.add(field.name).add(field.value.to_toml());
        }
    }
    for (int players = game.players.min; players <= game.players.max; ++players) {
        print.add(game.option_values(players).to_toml());
    }
    for (const std::int64_t limit :
         {game.limits.rounds, game.limits.decisions, game.limits.instructions}) {
        print.add(static_cast<std::uint64_t>(limit));
    }
    return print.hex();
}

} // namespace playproof::rules
