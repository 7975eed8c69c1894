#include "typeset/quotes.hpp"

#include "base/owned.hpp"
#include "face/glib_handles.hpp"

#include <unicode/ulocdata.h>

#include <array>

namespace playproof::typeset {
namespace {

/// The opening and closing double quotes, then the single ones.
using QuoteMarks = std::array<std::string, 4>;

QuoteMarks quote_marks_of(const std::string& language) {
    QuoteMarks marks{"\u201C", "\u201D", "\u2018", "\u2019"};
    UErrorCode status = U_ZERO_ERROR;
    const Owned<ULocaleData, ulocdata_close> data(ulocdata_open(language.c_str(), &status));
    // For a language that it does not know, ICU gives this machine's.
    if (U_FAILURE(status) || status == U_USING_DEFAULT_WARNING) return marks;
    for (std::size_t kind = 0; kind < marks.size(); ++kind) {
        std::array<UChar, 8> mark{};
        const int length =
            ulocdata_getDelimiter(data.get(), static_cast<ULocaleDataDelimiterType>(kind),
                                  mark.data(), mark.size(), &status);
        if (U_FAILURE(status) || length != 1) break;
        std::array<char, 8> bytes{};
        g_unichar_to_utf8(mark[0], bytes.data());
        marks[kind] = bytes.data();
    }
    if (language == "fr" || language.starts_with("fr-") || language.starts_with("fr_")) {
        marks = {"\u00AB\u00A0", "\u00A0\u00BB", "\u201C", "\u201D"};
    }
    return marks;
}

bool comes_before_a_word(gunichar before) {
    const GUnicodeType type = g_unichar_type(before);
    return g_unichar_isspace(before) || type == G_UNICODE_OPEN_PUNCTUATION ||
           type == G_UNICODE_DASH_PUNCTUATION;
}

} // namespace

void curl_quotes(RichText& text, const std::string& language) {
    std::optional<QuoteMarks> marks;
    gunichar before = ' ';
    bool in_double = false, in_single = false;
    for (Span& span : text) {
        if (span.icon) before = 'x';
        std::string curled;
        for (const char* at = span.text.c_str(); *at != 0; at = g_utf8_next_char(at)) {
            const gunichar letter = g_utf8_get_char(at);
            const gunichar after = g_utf8_get_char(g_utf8_next_char(at));
            if (!marks && (letter == '"' || letter == '\'')) marks = quote_marks_of(language);
            const bool opens = comes_before_a_word(before) || g_unichar_iswide(before);
            // A lone quote after a number is inches or feet.
            const bool is_unit = g_unichar_isdigit(before) && !g_unichar_isalpha(after) &&
                                 !(letter == '"' ? in_double : in_single);
            if (letter == '"' && !is_unit) {
                in_double = !in_double;
                curled += (*marks)[in_double ? 0 : 1];
            } else if (letter != '\'' || is_unit) {
                curled.append(at, static_cast<std::size_t>(g_utf8_next_char(at) - at));
            } else if (in_single && (!g_unichar_isalpha(after) || g_unichar_iswide(after))) {
                in_single = false;
                curled += (*marks)[3];
            } else if (opens && !g_unichar_isdigit(after)) {
                in_single = true;
                curled += (*marks)[2];
            } else {
                curled += "\u2019";
            }
            before = letter == '"' && in_double ? ' ' : letter;
        }
        span.text = std::move(curled);
    }
}

} // namespace playproof::typeset
