#include "finished/file_names.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace playproof::finished {
namespace {

constexpr std::string_view word_gaps = " _-.";
constexpr std::string_view digits = "0123456789";

bool is_among(std::string_view word, std::string_view words) {
    return std::ranges::count(split(std::string(words), ' '), word) > 0;
}

std::string without_gaps(std::string_view text) {
    const std::size_t first = text.find_first_not_of(word_gaps);
    if (first == std::string_view::npos) return {};
    return std::string(text.substr(first, text.find_last_not_of(word_gaps) + 1 - first));
}

NamedSide side_of_word(std::string_view word) {
    const std::string plain = lower(word);
    if (is_among(plain, "front face recto")) return NamedSide::front;
    return is_among(plain, "back backside cardback verso") ? NamedSide::back : NamedSide::unsaid;
}

std::optional<std::int64_t> number_in(std::string_view word) {
    if (word.empty() || word.find_first_not_of(digits) != std::string_view::npos) return {};
    return parse_whole(word).value_or(INT64_MAX);
}

/// "qty3", "qty 3" or "3 copies". "3 copy" is how a copied file is named.
std::optional<std::int64_t> quantity_in(std::string_view words) {
    const std::string plain = lower(words);
    for (const std::string_view unit : {"qty", "quantity", "copies", "pcs"}) {
        if (plain.starts_with(unit)) return number_in(without_gaps(plain.substr(unit.size())));
        if (plain.ends_with(unit))
            return number_in(without_gaps(plain.substr(0, plain.size() - unit.size())));
    }
    return std::nullopt;
}

/// "x3", "3x" or a quantity.
std::optional<std::int64_t> times_in(std::string_view word) {
    const std::string plain = replace_all(lower(word), "×", "x");
    if (plain.starts_with('x')) return number_in(plain.substr(1));
    return plain.ends_with('x') ? number_in(plain.substr(0, plain.size() - 1)) : quantity_in(plain);
}

/// Takes "[face,3]" or "(x3)" off the title. "(3)" stays, since that is how a copied file is named.
bool take_brackets(FileName& name) {
    const bool is_square = name.title.ends_with(']');
    const std::size_t open = name.title.rfind(is_square ? '[' : '(');
    if ((!is_square && !name.title.ends_with(')')) || open == std::string::npos) return false;
    FileName read = name;
    for (const std::string& part :
         split(name.title.substr(open + 1, name.title.size() - open - 2), ',')) {
        const std::string_view word = trim(part);
        const auto count = is_square && number_in(word) ? number_in(word) : times_in(word);
        if (count) {
            read.count = count;
        } else if (side_of_word(word) != NamedSide::unsaid) {
            read.side = side_of_word(word);
            read.is_side_certain = true;
        } else {
            return false;
        }
    }
    read.title = without_gaps(name.title.substr(0, open));
    name = std::move(read);
    return true;
}

struct EndWord {
    std::string word, rest;
};

EndWord end_word(std::string_view text, bool is_last) {
    const std::size_t gap = is_last ? text.find_last_of(word_gaps) : text.find_first_of(word_gaps);
    if (gap == std::string_view::npos) return {std::string(text), {}};
    const std::string_view before = text.substr(0, gap), after = text.substr(gap + 1);
    return {std::string(is_last ? after : before), without_gaps(is_last ? before : after)};
}

void take_count(std::string& text, FileName& name) {
    for (const bool is_last : {true, false}) {
        const EndWord end = end_word(text, is_last);
        if (name.count || end.rest.empty()) return;
        name.count = times_in(end.word);
        if (name.count) text = end.rest;
        const EndWord next = end_word(end.rest, is_last);
        if (name.count || next.rest.empty()) continue;
        name.count = quantity_in(is_last ? next.word + ' ' + end.word : end.word + ' ' + next.word);
        if (name.count) text = next.rest;
    }
}

/// "back2" is the back of "2", and "card_back_2" of "card_2".
void take_side(FileName& name) {
    for (const bool is_last : {true, false}) {
        const EndWord end = end_word(name.card, is_last);
        const std::size_t number = end.rest.empty()
                                       ? std::min(end.word.find_first_of(digits), end.word.size())
                                       : end.word.size();
        name.side = side_of_word(end.word.substr(0, number));
        if (name.side == NamedSide::unsaid) continue;
        name.card = end.rest + end.word.substr(number);
        return;
    }
    const std::vector<NameWord> words = words_of_name(name.card);
    if (words.size() < 3 || !number_in(words.back().word)) return;
    const NameWord& before = words[words.size() - 2];
    name.side = side_of_word(before.word);
    if (name.side != NamedSide::unsaid) name.card = before.rest;
}

bool parts_words(char before, char after) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    return word_gaps.find(after) != std::string_view::npos || is_digit(before) != is_digit(after) ||
           (before >= 'a' && before <= 'z' && after >= 'A' && after <= 'Z');
}

/// The number at the start, without its leading zeros, which is taken off the text.
std::string_view take_digits(std::string_view& text) {
    std::string_view number = text.substr(0, text.find_first_not_of(digits));
    text.remove_prefix(number.size());
    number.remove_prefix(std::min(number.find_first_not_of('0'), number.size()));
    return number;
}

} // namespace

FileName read_file_name(std::string_view stem) {
    FileName name{.title = std::string(trim(stem))};
    while (take_brackets(name)) {}
    take_count(name.title, name);
    name.card = name.title;
    if (name.is_side_certain) return name;
    take_side(name);
    const bool had_count = name.count.has_value();
    take_count(name.card, name);
    if (name.count && !had_count) name.title = name.card;
    return name;
}

std::vector<NameWord> words_of_name(std::string_view name) {
    std::vector<NameWord> words;
    for (std::size_t start = name.find_first_not_of(word_gaps); start < name.size();) {
        std::size_t end = start + 1;
        while (end < name.size() && !parts_words(name[end - 1], name[end])) ++end;
        const std::size_t next = std::min(name.find_first_not_of(word_gaps, end), name.size());
        const bool follows_a_gap =
            start > 0 && word_gaps.find(name[start - 1]) != std::string::npos;
        std::string rest(name.substr(0, start));
        rest += name.substr(follows_a_gap ? next : end);
        words.push_back({lower(name.substr(start, end - start)), without_gaps(rest)});
        start = next;
    }
    return words;
}

bool names_no_card(std::string_view card) {
    return slug(card).empty() || is_among(slug(card), "card cards deck default common shared all");
}

NamedSide side_of_folder(std::string_view name) {
    if (name.ends_with('s') || name.ends_with('S')) name.remove_suffix(1);
    const FileName read = read_file_name(name);
    return names_no_card(read.card) ? read.side : NamedSide::unsaid;
}

bool in_natural_order(std::string_view a, std::string_view b) {
    const std::string plain_a = lower(a), plain_b = lower(b);
    std::string_view x = plain_a, y = plain_b;
    const auto is_digit = [](char c) { return digits.find(c) != std::string_view::npos; };
    while (!x.empty() && !y.empty()) {
        if (is_digit(x.front()) && is_digit(y.front())) {
            const std::string_view m = take_digits(x), n = take_digits(y);
            if (m != n) return std::pair(m.size(), m) < std::pair(n.size(), n);
        } else if (x.front() != y.front()) {
            return x.substr(0, 1) < y.substr(0, 1);
        } else {
            x.remove_prefix(1);
            y.remove_prefix(1);
        }
    }
    return x.empty() && y.empty() ? a < b : x.empty();
}

} // namespace playproof::finished
