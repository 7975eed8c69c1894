#include "layout/compose/keyword_setter.hpp"

#include "base/text.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>

namespace playproof::layout {
namespace {

/// Stands for an icon, or a word with ruby, among the words that are searched.
constexpr char whole_span = '#';

bool is_divisible(const Span& span) { return !span.icon && span.ruby.empty(); }

/// Hands out a text piece by piece.
class SpanCursor {
public:
    explicit SpanCursor(const RichText& text) : text_(text) {}

    /// From where the last piece ended.
    RichText up_to(std::size_t end) {
        RichText parts;
        while (at_ < end) {
            const Span& span = text_[index_];
            const std::size_t size = is_divisible(span) ? span.text.size() : 1;
            const std::size_t count = std::min(end - at_, size - done_);
            if (count > 0) parts.push_back(span);
            if (count > 0 && is_divisible(span)) parts.back().text = span.text.substr(done_, count);
            at_ += count;
            done_ = done_ + count == size ? 0 : done_ + count;
            index_ += done_ == 0 ? 1 : 0;
        }
        return parts;
    }

private:
    const RichText& text_;
    std::size_t at_ = 0, index_ = 0, done_ = 0;
};

void append(RichText& text, RichText more) { std::ranges::move(more, std::back_inserter(text)); }

/// The keyword in the language being printed. What that lacks is reported, and left as written.
Keyword in_language(const Keyword& keyword, TextResolver& resolver) {
    const Translation* translation = resolver.translation();
    if (!translation) return keyword;
    const Keyword& source =
        *std::ranges::find(resolver.game().vocabulary.keywords, keyword.name, &Keyword::name);
    const auto found = std::ranges::find(translation->keywords, keyword.name, &Keyword::name);
    const bool has_word = found != translation->keywords.end();
    Keyword printed = has_word ? *found : source;
    if (has_word && (source.reminder.text.empty() || !printed.reminder.text.empty()))
        return printed;
    printed.reminder = source.reminder;
    resolver.report({.place = printed.place}, Severity::warning, Code::missing_translation,
                    fmt::format("{}keyword \"{}\" has no translation into {}",
                                has_word ? "the reminder of " : "", keyword.name,
                                resolver.language()),
                    fmt::format("add {} = \"...\" under [keywords.{}] in lang/{}.toml",
                                has_word ? "reminder" : "word", keyword.name, resolver.language()));
    return printed;
}

RichText styled_keyword(RichText word, const Keyword& keyword, const Lexicon& lexicon,
                        bool shows_icon = true) {
    if (PicturePtr icon = shows_icon ? lexicon.icon_of(keyword) : nullptr) {
        const Span like = word.front();
        word.insert(word.begin(), 2, like);
        word[0].text.clear();
        word[0].icon = std::move(icon);
        word[1].text = "\u00A0";
    }
    const Span style = lexicon.style_of(keyword);
    for (Span& span : word) span.put_within(style);
    return word;
}

/// "{card|cards}" is the one or the other, unless it is a symbol.
std::string with_plurals(std::string text, bool is_one, const Markup& markup) {
    for (auto open = text.find('{'); open != std::string::npos; open = text.find('{', open)) {
        const std::size_t bar = text.find_first_of("{|}", open + 1), close = text.find('}', open);
        if (close == std::string::npos) break;
        const std::string inside = text.substr(open + 1, close - open - 1);
        if (text[bar] == '|' && !markup.has_braced(inside)) {
            const std::size_t first = bar - open - 1;
            text.replace(open, close - open + 1,
                         is_one ? inside.substr(0, first) : inside.substr(first + 1));
        } else {
            ++open;
        }
    }
    return text;
}

void report_missing_number(const Keyword& keyword, TextResolver& resolver, const Origin& origin) {
    if (keyword.reminder.text.find("{n}") == std::string::npos) return;
    resolver.report(
        origin, Severity::warning, Code::empty_value,
        fmt::format("the keyword \"{}\" has no number here, so its reminder says X", keyword.word),
        fmt::format("write \"{0} 2\", or \"{0} X\" if that is meant", keyword.word));
}

RichText reminder_of(const Keyword& keyword, const std::string& number, TextResolver& resolver,
                     Origin origin) {
    origin.field_place = keyword.reminder.place;
    const std::string text =
        with_plurals(replace_all(keyword.reminder.text, "{n}", number.empty() ? "X" : number),
                     number == "1", resolver.lexicon().markup());
    return resolver.parse(resolver.fill_in(text, origin), origin);
}

/// The one of those signs that the text starts with, or "".
std::string_view leading_sign(std::string_view text,
                              std::initializer_list<std::string_view> signs) {
    const auto* found =
        std::ranges::find_if(signs, [&](auto sign) { return text.starts_with(sign); });
    return found == signs.end() ? "" : *found;
}

std::string_view leading_stop(std::string_view text) {
    return text.starts_with("..") ? "" : leading_sign(text, {".", "!", "\u3002"});
}

/// A bracket inside a sentence has no full stop of its own.
RichText in_brackets(RichText reminder, bool is_inside_sentence) {
    if (reminder.empty()) return reminder;
    std::string& last = reminder.back().text;
    const bool is_wide = g_unichar_iswide(g_utf8_get_char(reminder.front().text.c_str()));
    for (const std::string_view stop : {".", "\u3002"}) {
        if (is_inside_sentence && last.ends_with(stop) && !last.ends_with(".."))
            last.resize(last.size() - stop.size());
    }
    reminder.insert(reminder.begin(), {is_wide ? "\uFF08" : " ("});
    reminder.push_back({is_wide ? "\uFF09" : ")"});
    for (Span& span : reminder) span.italic = !is_wide;
    return reminder;
}

/// Where a keyword that stands alone is, in a list such as "Swift, Armour 2.".
struct PlaceInList {
    std::optional<std::size_t> next; ///< where the next keyword begins
    std::string_view stop;           ///< that ends the list, if any
    bool list_starts_line = false;
};

std::vector<PlaceInList> places_in_lists(std::string_view words,
                                         const std::vector<KeywordUse>& uses) {
    std::vector<PlaceInList> places(uses.size());
    for (std::size_t first = 0, last = 0; first < uses.size(); first = ++last) {
        for (; last + 1 < uses.size() && uses[last].stands_alone && uses[last + 1].stands_alone;
             ++last) {
            const std::string_view gap =
                trim(words.substr(0, uses[last + 1].begin).substr(uses[last].end));
            if (gap.empty() || gap != leading_sign(gap, {",", ";", "\u3001", "\uFF0C"})) break;
            places[last].next = uses[last + 1].begin;
        }
        for (std::size_t index = first; index <= last; ++index) {
            places[index].stop = leading_stop(words.substr(uses[last].end));
            places[index].list_starts_line =
                uses[first].begin == 0 || words[uses[first].begin - 1] == '\n';
        }
    }
    return places;
}

/// As in the French "l'armure", which an icon would part.
bool follows_elision(std::string_view words, const KeywordUse& use) {
    const std::string_view before = words.substr(0, use.begin);
    const std::size_t mark = before.ends_with('\'') ? 1 : before.ends_with("\u2019") ? 3 : 0;
    return mark > 0 && before.size() > mark && g_ascii_isalpha(before[before.size() - mark - 1]);
}

/// The keyword and its number, which are never parted.
RichText take_keyword(SpanCursor& cursor, std::string_view words, const KeywordUse& use,
                      const Keyword& printed) {
    RichText word = cursor.up_to(use.word_end);
    // "swift" in a list of abilities is printed as "Swift", and in the card's language.
    const std::string_view typed = words.substr(use.begin, use.word_end - use.begin);
    if (use.stands_alone && (typed == lower(use.keyword->word) || typed == use.keyword->word)) {
        word.resize(1);
        word.front().text = printed.word;
    }
    for (Span& part : cursor.up_to(use.end)) {
        part.text = replace_all(part.text, " ", "\u00A0");
        word.push_back(std::move(part));
    }
    return word;
}

} // namespace

RichText with_keywords(const RichText& text, bool explains, TextResolver& resolver,
                       const Origin& origin) {
    const Lexicon& lexicon = resolver.lexicon();
    const std::vector<Keyword>& keywords = lexicon.keywords(resolver.language());
    if (keywords.empty()) return text;
    std::string words;
    for (const Span& span : text)
        words += is_divisible(span) ? span.text : std::string(1, whole_span);
    RichText result;
    SpanCursor cursor(text);
    std::set<std::string> explained;
    const std::vector<KeywordUse> uses = find_keywords(words, keywords);
    const std::vector<PlaceInList> places = places_in_lists(words, uses);
    for (std::size_t index = 0; index < uses.size(); ++index) {
        const KeywordUse& use = uses[index];
        const PlaceInList& place = places[index];
        const Keyword printed = in_language(*use.keyword, resolver);
        append(result, cursor.up_to(use.begin));
        RichText word = take_keyword(cursor, words, use, printed);
        std::string_view rest = std::string_view(words).substr(use.end);
        const std::size_t stop = use.stands_alone ? leading_stop(rest).size() : 0;
        append(word, cursor.up_to(use.end + stop));
        rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(' ', stop)));
        const bool has_own = !leading_sign(rest, {"(", "\uFF08", "\n("}).empty();
        const bool is_explained = explains && use.stands_alone && !has_own &&
                                  !printed.reminder.text.empty() &&
                                  explained.insert(printed.name + ' ' + use.number).second;
        // A reminder ends its keyword's part of a list, in the way that the whole list ends.
        const bool parts_list = is_explained && place.next;
        if (parts_list && !place.stop.empty()) word.push_back({std::string(place.stop)});
        append(result,
               styled_keyword(std::move(word), printed, lexicon, !follows_elision(words, use)));
        if (!is_explained) continue;
        if (use.number.empty()) report_missing_number(printed, resolver, origin);
        const bool goes_on = !parts_list && stop == 0 && !rest.empty() && rest.front() != '\n';
        append(result, in_brackets(reminder_of(printed, use.number, resolver, origin), goes_on));
        if (!parts_list) continue;
        cursor.up_to(*place.next);
        result.push_back({place.list_starts_line ? "\n" : " "});
    }
    append(result, cursor.up_to(words.size()));
    return result;
}

std::pair<RichText, RichText> glossary_entry(const Keyword& keyword, TextResolver& resolver) {
    const Keyword printed = in_language(keyword, resolver);
    const Span word{printed.word + (printed.takes_number ? "\u00A0X" : "")};
    return {styled_keyword({word}, printed, resolver.lexicon()),
            reminder_of(printed, "", resolver, {.place = printed.place})};
}

bool is_all_keywords(std::string_view text, const std::vector<Keyword>& keywords) {
    std::string rest(text);
    for (const KeywordUse& use : find_keywords(text, keywords)) {
        if (use.stands_alone)
            rest.replace(use.begin, use.end - use.begin, use.end - use.begin, ' ');
    }
    return rest != text && !has_words(rest);
}

} // namespace playproof::layout
