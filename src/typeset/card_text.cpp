#include "typeset/card_text.hpp"

#include "base/text.hpp"
#include "face/glib_handles.hpp"
#include "typeset/style_marks.hpp"

#include <algorithm>
#include <array>

namespace playproof::typeset {
namespace {

constexpr char insertion_start = '\x01';
constexpr char insertion_end = '\x02';
/// Makes the next character plain. It is no character itself, so `clean_text` and Lua pass it on.
constexpr std::string_view plain_mark = "\xEF\xB7\x90";
constexpr std::size_t longest_name = 80;
constexpr std::size_t longest_ruby = 300;
constexpr std::size_t most_open_tags = 16;
constexpr auto nowhere = std::string_view::npos;

/// A piece of card text. A mark of emphasis is plain text until its partner is found.
struct Token {
    std::string text;
    std::optional<Span> whole;   ///< an icon, or anything else that is a span of its own
    int bold = 0, italic = 0;    ///< 1 where it starts, -1 where it ends
    std::optional<RunStyle> run; ///< the cell's own style, from here on
    const Span* style = nullptr; ///< of a tag that starts or ends here
    bool ends_style = false;
};

const Span* built_in_style(std::string_view tag) {
    static const std::map<std::string_view, Span> styles{
        {"u", {.lettering = {.underline = true}}},
        {"s", {.lettering = {.strike = true}}},
        {"sup", {.lettering = {.scale = 0.68, .rise = 0.36}}},
        {"sub", {.lettering = {.scale = 0.68, .rise = -0.14}}}};
    const auto found = styles.find(tag);
    return found == styles.end() ? nullptr : &found->second;
}

bool is_icon_char(char c) { return is_name_char(c) || c == '-' || (c & 0x80) != 0; }

class TextParser {
public:
    TextParser(std::string_view text, const IconLookup& icons, Emphasis emphasis,
               const Markup& markup)
        : unmarked_(without_style_marks(text)), text_(unmarked_.text), icons_(icons),
          markup_(markup), reads_emphasis_(emphasis == Emphasis::read) {}

    RichText parse() {
        while (at_ < text_.size()) {
            follow_runs();
            const char c = text_[at_];
            if (read_plain() || read_symbol() || (c == ':' && read_icon())) continue;
            if (c == '<' && (read_style_tag() || read_ruby())) continue;
            if (reads_emphasis_ && ((c == '*' && read_stars()) || (c == '<' && read_tag())))
                continue;
            ++at_;
            if (c == insertion_start) {
                open_.emplace_back();
            } else if (c == insertion_end) {
                if (open_.size() > 1) open_.pop_back();
            } else if (reads_emphasis_ && c == '\\' && at_ < text_.size() && text_[at_] == '*') {
                tokens_.back().text += text_[at_++];
            } else {
                tokens_.back().text += c;
            }
        }
        return spans();
    }

private:
    /// Marks that wait for a partner, by their kind.
    enum Mark : std::uint8_t { one_star, two_stars, tag_i, tag_b };
    struct OpenMarks {
        std::array<std::optional<std::size_t>, 4> emphasis;
        std::vector<std::pair<const Span*, std::size_t>> styles; ///< and the token of each
    };

    void push(Token token) {
        tokens_.push_back(std::move(token));
        tokens_.emplace_back();
    }

    void follow_runs() {
        const auto& changes = unmarked_.changes;
        for (; next_change_ < changes.size() && changes[next_change_].at <= at_; ++next_change_)
            push({.run = changes[next_change_].style});
    }

    void mark(Mark kind, std::string_view typed, bool may_open, bool may_close) {
        std::optional<std::size_t>& opener = open_.back().emphasis[kind];
        int Token::*style = kind == one_star || kind == tag_i ? &Token::italic : &Token::bold;
        Token token{std::string(typed)};
        if (opener && may_close) {
            tokens_[*opener] = token = {};
            tokens_[*opener].*style = 1;
            token.*style = -1;
            opener.reset();
        } else if (may_open) {
            opener = tokens_.size();
        }
        push(std::move(token));
    }

    bool read_stars() {
        const std::size_t end = std::min(text_.size(), text_.find_first_not_of('*', at_));
        const std::size_t count = end - at_;
        const char before = at_ == 0 ? ' ' : text_[at_ - 1];
        const char after = end == text_.size() ? ' ' : text_[end];
        at_ = end;
        if (count > 3 || (count == 1 && g_ascii_isdigit(before) && g_ascii_isdigit(after))) {
            tokens_.back().text.append(count, '*');
            return true;
        }
        // Beside a slash a star is a value, as in */*.
        const bool is_value = after == '/' || (before == '/' && !g_ascii_isalpha(after));
        const bool may_open = !g_ascii_isspace(after) && (count > 1 || !is_value);
        const bool may_close = !g_ascii_isspace(before) && (count > 1 || before != '/');
        if (count >= 2) mark(two_stars, "**", may_open, may_close);
        if (count != 2) mark(one_star, "*", may_open, may_close);
        return true;
    }

    bool read_tag() {
        const std::size_t length = text_.substr(at_, 6).find('>');
        if (length == nowhere) return false;
        const std::string_view typed = text_.substr(at_, length + 1);
        const std::string tag = lower(typed);
        const bool closes = tag[1] == '/';
        if (tag == "<br>" || tag == "<br/>" || tag == "<br />") {
            tokens_.back().text += '\n';
        } else if (tag == "<b>" || tag == "</b>") {
            mark(tag_b, typed, !closes, closes);
        } else if (tag == "<i>" || tag == "</i>") {
            mark(tag_i, typed, !closes, closes);
        } else if (tag == "<hr>" || tag == "<hr/>" || tag == "<hr />" || tag == "<li>") {
            at_ += typed.size();
            start_block(tag == "<li>");
            return true;
        } else if (tag != "</li>" || !has_bullet_) {
            return false;
        }
        at_ += typed.size();
        return true;
    }

    /// Ends the line before, unless that has just been done.
    void start_block(bool is_bullet) {
        const auto last = std::find_if(tokens_.rbegin(), tokens_.rend(), [](const Token& token) {
            return token.whole || !token.text.empty();
        });
        if (last != tokens_.rend() && !last->text.ends_with('\n')) tokens_.back().text += '\n';
        has_bullet_ = has_bullet_ || is_bullet;
        push({.whole = is_bullet ? Span{.text = "\u2022" + std::string(bullet_gap),
                                        .role = Span::Role::bullet}
                                 : Span{.text = "\u00A0", .role = Span::Role::divider}});
        at_ = std::min(text_.size(), text_.find_first_not_of(is_bullet ? " " : " \n", at_));
        if (!is_bullet) tokens_.back().text += '\n';
    }

    bool read_style_tag() {
        const std::size_t length = text_.substr(at_, longest_name).find('>');
        if (length == nowhere) return false;
        const std::string_view typed = text_.substr(at_, length + 1);
        const bool closes = typed[1] == '/';
        const std::string name = lower(typed.substr(0, length).substr(closes ? 2 : 1));
        const auto own = markup_.styles.find(name);
        const Span* style = own == markup_.styles.end() ? built_in_style(name) : &own->second;
        if (!style) return false;
        auto& open = open_.back().styles;
        const auto opener = std::find_if(open.rbegin(), open.rend(),
                                         [&](const auto& each) { return each.first == style; });
        if (closes ? opener == open.rend() : open.size() == most_open_tags) return false;
        if (closes) {
            tokens_[opener->second] = {.style = style};
            open.erase(std::prev(opener.base()));
            push({.style = style, .ends_style = true});
        } else {
            open.emplace_back(style, tokens_.size());
            push({std::string(typed)});
        }
        at_ += typed.size();
        return true;
    }

    /// "<ruby>word<rt>reading</rt></ruby>".
    bool read_ruby() {
        constexpr std::string_view start = "<ruby>", middle = "<rt>", end = "</rt></ruby>";
        const std::string_view ahead = text_.substr(at_, longest_ruby);
        if (!ahead.starts_with(start)) return false;
        const std::size_t reading = ahead.find(middle);
        const std::size_t last = ahead.find(end, reading);
        if (last == nowhere || ahead.substr(1, last).find('\n') != nowhere) return false;
        const std::string_view parts[] = {ahead.substr(0, reading).substr(start.size()),
                                          ahead.substr(0, last).substr(reading + middle.size())};
        for (const std::string_view part : parts) {
            if (clean_text(part).empty() || std::ranges::count(part, insertion_start) !=
                                                std::ranges::count(part, insertion_end))
                return false;
        }
        push({.whole = Span{.text = clean_text(parts[0]), .ruby = clean_text(parts[1])}});
        at_ += last + end.size();
        return true;
    }

    bool read_plain() {
        if (!text_.substr(at_).starts_with(plain_mark)) return false;
        at_ += plain_mark.size();
        if (at_ < text_.size() && g_ascii_ispunct(text_[at_])) tokens_.back().text += text_[at_++];
        return true;
    }

    bool read_symbol() {
        auto match = markup_.symbols.empty() ? std::nullopt : markup_.symbol_at(text_, at_);
        if (!match) return false;
        push({.whole = std::move(match->symbol)});
        at_ += match->length;
        return true;
    }

    bool read_icon() {
        const std::size_t length = text_.substr(at_ + 1, longest_name).find(':');
        if (length == nowhere) return false;
        std::string name(text_.substr(at_ + 1, length));
        if (std::erase(name, insertion_start) != std::erase(name, insertion_end)) return false;
        if (name.empty() || !std::ranges::all_of(name, is_icon_char)) return false;
        const std::size_t end = at_ + length + 2;
        const bool inside_word = at_ > 0 && g_ascii_isalpha(text_[at_ - 1]);
        PicturePtr icon = icons_(name, g_ascii_isalpha(name.front()) && !inside_word);
        if (!icon) return false;
        push({.whole = Span{.icon = std::move(icon)}});
        at_ = end;
        return true;
    }

    RichText spans() {
        RichText result;
        int bold = 0;
        int italic = 0;
        RunStyle run;
        std::vector<const Span*> styles; // the innermost first
        for (Token& token : tokens_) {
            bold += token.bold;
            italic += token.italic;
            run = token.run.value_or(run);
            if (token.style && token.ends_style)
                styles.erase(std::ranges::find(styles, token.style));
            if (token.style && !token.ends_style) styles.insert(styles.begin(), token.style);
            if (token.text.empty() && !token.whole) continue;
            Span span = token.whole ? std::move(*token.whole) : Span{std::move(token.text)};
            for (const Span* style : styles) span.put_within(*style);
            span.bold = span.bold || run.bold || bold > 0;
            span.italic = span.italic || run.italic || italic > 0;
            if (run.colour && !span.colour) span.colour = Colour::rgb(*run.colour);
            Span* last = result.empty() ? nullptr : &result.back();
            if (last && last->joins(span)) {
                last->text += span.text;
            } else {
                result.push_back(std::move(span));
            }
        }
        return result;
    }

    UnmarkedText unmarked_;
    std::size_t next_change_ = 0;
    std::string_view text_;
    const IconLookup& icons_;
    const Markup& markup_;
    bool reads_emphasis_;
    bool has_bullet_ = false;
    std::size_t at_ = 0;
    std::vector<Token> tokens_{1};
    std::vector<OpenMarks> open_{1}; ///< one for each insertion that is being read
};

} // namespace

std::string clean_text(std::string_view text) {
    std::string clean;
    clean.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '\r' && text.substr(at).starts_with("\r\n")) continue;
        if (c == '\n' || c == '\r' || c == '\v' || c == '\f') {
            clean += '\n';
        } else if (c == '\t') {
            clean += ' ';
        } else if (!g_ascii_iscntrl(c)) {
            clean += c;
        }
    }
    if (g_utf8_validate(clean.c_str(), -1, nullptr)) return clean;
    return GlibText(g_utf8_make_valid(clean.c_str(), -1)).get();
}

std::string inserted(std::string_view text) {
    return insertion_start + std::string(text) + insertion_end;
}

std::string verbatim(std::string_view text) {
    const bool may_name_an_icon = std::ranges::count(text, ':') > 1;
    std::string marked;
    for (const char c : text) {
        if (c == '*' || c == '<' || c == '{' || c == '[' || (c == ':' && may_name_an_icon))
            marked += plain_mark;
        marked += c;
    }
    return marked;
}

std::string fill_in_names(std::string_view text, const NameLookup& lookup) {
    std::string filled;
    for (std::size_t open = text.find('{'); open != nowhere; open = text.find('{')) {
        filled += text.substr(0, open);
        text.remove_prefix(open + 1);
        const std::size_t close = text.substr(0, longest_name).find_first_of("{}\n");
        const bool is_name =
            close != nowhere && close > 0 && text[close] == '}' && !filled.ends_with(plain_mark);
        if (const auto value = is_name ? lookup(text.substr(0, close)) : std::nullopt) {
            filled += inserted(*value);
            text.remove_prefix(close + 1);
        } else {
            filled += '{';
        }
    }
    return filled += text;
}

RichText parse_card_text(std::string_view text, const IconLookup& icons, Emphasis emphasis,
                         const Markup& markup) {
    return TextParser(text, icons, emphasis, markup).parse();
}

std::string with_bullet_tags(std::string_view text) {
    std::string tagged;
    bool starts_line = true;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        if (starts_line && (rest.starts_with("- ") || rest.starts_with("\u2022 "))) {
            tagged += "<li>";
            at += rest.find(' ');
        } else {
            tagged += text[at];
        }
        starts_line = text[at] == '\n' || tagged.ends_with("<br>") ||
                      (starts_line && g_ascii_iscntrl(text[at]));
    }
    return tagged;
}

bool has_several_words(std::string_view text) {
    constexpr glong longest_wide_word = 4;
    int words = 0;
    for (const std::string& word : split(replace_all(clean_text(text), "\n", " "), ' ')) {
        if (!has_words(word)) continue;
        const bool runs_on = g_unichar_iswide(g_utf8_get_char(word.c_str())) &&
                             g_utf8_strlen(word.c_str(), -1) > longest_wide_word;
        words += runs_on ? 2 : 1;
    }
    return words > 1;
}

bool has_words(std::string_view text) {
    static const auto any_icon = std::make_shared<const Picture>();
    const std::string bare = fill_in_names(clean_text(text), [](std::string_view) { return ""; });
    for (const Span& span :
         parse_card_text(bare, [](std::string_view, bool) { return any_icon; })) {
        bool after_letter = false;
        for (const char* at = span.text.c_str(); *at != 0; at = g_utf8_next_char(at)) {
            const gunichar character = g_utf8_get_char(at);
            const bool is_letter = g_unichar_isalpha(character);
            if (is_letter && (after_letter || g_unichar_iswide(character))) return true;
            after_letter = is_letter;
        }
    }
    return false;
}

} // namespace playproof::typeset
