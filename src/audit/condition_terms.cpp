#include "audit/condition_terms.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace playproof::audit {
namespace {

/// A field's name may be in any script.
bool is_of_a_name(char c) { return is_name_char(c) || static_cast<unsigned char>(c) >= 0x80; }

bool is_keyword(const std::string& word) {
    static const std::vector<std::string> keywords =
        split("and break do else elseif end false for function goto if in local nil not or repeat "
              "return then true until while",
              ' ');
    return std::ranges::count(keywords, word) > 0;
}

Term text_term(std::string_view rest) {
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != rest[0]) end += rest[end] == '\\' ? 2 : 1;
    const std::string typed(rest.substr(0, end + 1));
    if (end >= rest.size() || typed.find('\\') != std::string::npos)
        return {Term::Kind::other, typed};
    return {Term::Kind::text, typed, typed.substr(1, end - 1)};
}

Term first_term(std::string_view rest) {
    if (rest[0] == '"' || rest[0] == '\'') return text_term(rest);
    const auto take = [&](std::size_t length) { return std::string(rest.substr(0, length)); };
    if (rest.starts_with("[["))
        return {Term::Kind::other, take(std::min(rest.find("]]"), rest.size()) + 2)};
    if (is_of_a_name(rest[0])) {
        const bool is_number = rest[0] >= '0' && rest[0] <= '9';
        std::size_t end = 1;
        while (end < rest.size() && (is_of_a_name(rest[end]) || (is_number && rest[end] == '.')))
            ++end;
        const std::string word = take(end);
        return {is_number || is_keyword(word) ? Term::Kind::other : Term::Kind::name, word, word};
    }
    for (const std::string_view sign : {"==", "~=", "<=", ">=", "//", "..", "<<", ">>"}) {
        if (rest.starts_with(sign)) return {Term::Kind::other, take(2)};
    }
    if (rest.size() > 1 && rest[0] == '.' && rest[1] >= '0' && rest[1] <= '9') {
        return {Term::Kind::other, '.' + first_term(rest.substr(1)).typed};
    }
    return {Term::Kind::other, take(1)};
}

/// Makes one term of `card.cost`, `card["cost"]` or `options.rounds` at the end of the list.
void join_lookup(std::vector<Term>& terms) {
    const std::size_t length = terms.back().typed == "]" ? 4 : 3;
    if (terms.size() < length) return;
    const auto table = terms.end() - static_cast<std::ptrdiff_t>(length);
    const bool is_lookup = length == 3
                               ? table[1].typed == "." && table[2].kind == Term::Kind::member
                               : table[1].typed == "[" && table[2].kind == Term::Kind::text;
    if (!is_lookup || table->kind != Term::Kind::name) return;
    if (table->typed != "card" && table->typed != "options") return;
    table->kind = table->typed == "card" ? Term::Kind::field : Term::Kind::option;
    table->meaning = table[2].meaning;
    terms.erase(table + 1, terms.end());
}

} // namespace

std::vector<Term> terms_of(std::string_view condition) {
    std::vector<Term> terms;
    for (std::string_view rest = trim(condition); !rest.empty(); rest = trim(rest)) {
        if (rest.starts_with("--")) {
            rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
            continue;
        }
        Term term = first_term(rest);
        rest.remove_prefix(term.typed.size());
        const bool follows_dot =
            !terms.empty() && (terms.back().typed == "." || terms.back().typed == ":");
        const bool is_key = trim(rest).starts_with('=') && !trim(rest).starts_with("==");
        if (term.kind == Term::Kind::name && (follows_dot || is_key))
            term.kind = Term::Kind::member;
        terms.push_back(std::move(term));
        join_lookup(terms);
    }
    return terms;
}

} // namespace playproof::audit
