#include "spreadsheet/encoding.hpp"

#include "base/owned.hpp"
#include "base/text.hpp"
#include "spreadsheet/grid.hpp"

#include <fmt/core.h>
#include <glib.h>
#include <uchardet.h>

#include <algorithm>
#include <map>

namespace playproof::spreadsheet {
namespace {

constexpr const char* western = "windows-1252";

/// One way to read the lines that are not plain ASCII.
struct Decoding {
    std::string encoding;
    std::string text;
    int oddities = 0;
};

bool is_high(char byte) { return static_cast<unsigned char>(byte) >= 0x80; }

bool is_latin(gunichar letter) { return g_unichar_get_script(letter) == G_UNICODE_SCRIPT_LATIN; }

/// Whether nobody would type `letter` between these two.
bool is_odd(gunichar before, gunichar letter, gunichar after) {
    const auto among = [&](std::u32string_view set) {
        return set.find(letter) != std::u32string_view::npos;
    };
    if (letter < 0x80) return false;
    if (g_unichar_iscntrl(letter) || among(U"ƒˆ˜¤¦¨¯¸‰") || (letter >= U'─' && letter <= U'▓')) {
        return true;
    }
    const bool follows = g_unichar_isalpha(before);
    const bool precedes = g_unichar_isalpha(after);
    if (g_unichar_isalpha(letter)) {
        if (g_unichar_isupper(letter) && g_unichar_islower(before)) return true;
        if (g_unichar_iswide(letter)) return false;
        if (letter == U'œ' && precedes && after >= 0x80) return true;
        if (!is_latin(letter)) return follows && is_latin(before);
        return follows && precedes && before >= 0x80 && after >= 0x80;
    }
    if (letter == U'…') return before == ' ' && after == ' ';
    if (among(U"‚„¡¿")) return follows;
    if (among(U"£¥")) return precedes;
    if (among(U"¹³±¾¼¶")) return follows || precedes;
    return follows && precedes && letter < 0x3000 && !among(U"’‘´–—·×\u00A0\u00AD");
}

std::optional<Decoding> try_decoding(std::string_view sample, const std::string& encoding) {
    auto text = decode_as(sample, encoding);
    if (!text) return std::nullopt;
    Decoding decoding{encoding, std::move(*text)};
    gunichar before = ' ';
    for (const char* at = decoding.text.c_str(); *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        if (is_odd(before, letter, g_utf8_get_char(g_utf8_next_char(at)))) ++decoding.oddities;
        before = letter;
    }
    return decoding;
}

/// The first lines that tell one encoding from another.
std::string telling_lines(std::string_view bytes) {
    constexpr std::size_t enough = 65'536;
    std::string sample;
    while (!bytes.empty() && sample.size() < enough) {
        const std::string_view line = bytes.substr(0, bytes.find_first_of("\r\n"));
        if (std::ranges::any_of(line, is_high)) sample.append(line.substr(0, enough)) += '\n';
        bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    }
    return sample;
}

std::string detected_encoding(std::string_view sample) {
    const Owned<uchardet, uchardet_delete> detector(uchardet_new());
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
    uchardet_data_end(detector.get());
    return lower(uchardet_get_charset(detector.get()));
}

/// Every distinct reading, the likeliest first.
std::vector<Decoding> decodings_of(const std::string& sample) {
    std::vector<std::string> encodings{western,        "cp850",        "macintosh",
                                       "windows-1250", "windows-1251", "iso-8859-1"};
    // On a few letters the detector is worse than the commonest answer.
    constexpr int letters_to_trust = 40;
    const bool trusted = std::ranges::count_if(sample, is_high) >= letters_to_trust;
    const std::string detected = detected_encoding(sample);
    const auto guess = detected.empty() ? std::nullopt : try_decoding(sample, detected);
    if (guess && guess->text != decode_as(sample, western)) {
        encodings.insert(encodings.begin() + (trusted ? 0 : 1), detected);
    }
    std::vector<Decoding> found;
    for (const std::string& encoding : encodings) {
        auto decoding = try_decoding(sample, encoding);
        if (decoding && std::ranges::count(found, decoding->text, &Decoding::text) == 0) {
            found.push_back(std::move(*decoding));
        }
    }
    std::ranges::stable_sort(found, {}, &Decoding::oddities);
    return found;
}

/// The first few words with a letter beyond ASCII.
std::string example_words(const std::string& text) {
    std::vector<std::string> words;
    for (std::size_t start = 0; start < text.size() && words.size() < 3;) {
        const std::size_t end = std::min(text.find_first_of(" ,;\t\n\"", start), text.size());
        const std::string_view word = std::string_view(text).substr(start, end - start);
        if (std::ranges::any_of(word, is_high)) words.push_back(quote(word));
        start = end + 1;
    }
    return join(words, ", ");
}

SourcePtr text_source(const ReadContext& context, std::string text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (text.ends_with('\x1A')) text.pop_back();
    text = with_plain_line_ends(std::move(text));
    // A source keeps the start of every line, so a file of nothing but line ends is costly.
    if (std::ranges::count(text, '\n') > last_row / 4) {
        context.too_large(thousands(last_row / 4) + " lines");
    }
    return std::make_shared<Source>(context.file, std::move(text));
}

/// The line that holds that byte.
Place place_of_byte(const SourcePtr& source, std::string_view bytes, std::size_t offset) {
    const std::string before = with_plain_line_ends(std::string(bytes.substr(0, offset)));
    return {source, static_cast<int>(std::ranges::count(before, '\n')) + 1};
}

/// The name by which iconv knows an encoding.
std::string known_encoding(const std::string& typed, const ReadContext& context) {
    static const std::map<std::string, std::string> nicknames{
        {"ansi", western},     {"windows", western},      {"dos", "cp850"},
        {"mac", "macintosh"},  {"macroman", "macintosh"}, {"mac-roman", "macintosh"},
        {"latin-1", "latin1"}, {"utf-8-sig", "utf-8"},    {"1252", western},
        {"shift-jis", "cp932"}};
    const auto nickname = nicknames.find(lower(typed));
    std::string encoding = nickname == nicknames.end() ? typed : nickname->second;
    if (encoding.empty() || encoding.find('/') != std::string::npos ||
        !decode_as(std::string(4, '\0'), encoding)) {
        throw Failure(Code::encoding, fmt::format("there is no encoding {}", quote(typed)),
                      context.setting_place(),
                      "use a name such as utf-8, utf-16, windows-1252, cp850 or shift-jis");
    }
    return encoding;
}

SourcePtr decode_as_told(std::string_view bytes, const std::string& typed, ReadContext& context) {
    const std::string encoding = known_encoding(typed, context);
    // A file that was saved again as UTF-8 must not be garbled by a setting left behind.
    if (auto text = decode_unicode(bytes)) return text_source(context, std::move(*text));
    auto text = decode_as(bytes, encoding);
    if (!text || text->find('\0') != std::string::npos ||
        !g_utf8_validate_len(text->data(), text->size(), nullptr)) {
        throw Failure(Code::encoding,
                      fmt::format("this file is not in the encoding {}", quote(typed)),
                      place_of_file(context.file),
                      fmt::format("remove {} to see the likely encodings",
                                  context.setting("encoding", typed)));
    }
    return text_source(context, std::move(*text));
}

/// Refuses what no code page explains: binary data, or UTF-8 with some other bytes in it.
void refuse_mixed_text(std::string_view bytes, const std::string& sample, ReadContext& context) {
    const Owned<gchar, g_free> repaired(
        g_utf8_make_valid(sample.data(), static_cast<gssize>(sample.size())));
    int whole = 0;
    int broken = 0;
    for (const char* at = repaired.get(); *at != '\0'; at = g_utf8_next_char(at)) {
        if (is_high(*at)) ++(g_utf8_get_char(at) == U'\uFFFD' ? broken : whole);
    }
    const bool binary = bytes.find('\0') != std::string_view::npos;
    if (!binary && whole < broken && !bytes.starts_with("\xEF\xBB\xBF")) return;

    const char* end = nullptr;
    g_utf8_validate_len(bytes.data(), bytes.size(), &end);
    const auto offset = static_cast<std::size_t>(end - bytes.data());
    const auto start = text_source(context, std::string(bytes.substr(0, offset)));
    throw Failure(Code::encoding,
                  binary ? "this is not a text file, or it is cut short: it holds a zero byte"
                         : "this file is in UTF-8, but this line is in another encoding",
                  place_of_byte(start, bytes, offset),
                  "correct the line, or save the table again as \"CSV UTF-8\"");
}

SourcePtr decode_code_page(std::string_view bytes, ReadContext& context) {
    const std::string sample = telling_lines(bytes);
    refuse_mixed_text(bytes, sample, context);
    const std::vector<Decoding> decodings = decodings_of(sample);
    const Decoding& best = decodings.front();
    auto text = decode_as(bytes, best.encoding);
    const bool plausible = text && best.oddities <= std::ranges::count_if(sample, is_high) / 50;
    if (!text) text = decode_as(bytes, "iso-8859-1");
    SourcePtr source = text_source(context, text.value_or(""));
    const auto first = std::ranges::find_if(bytes, is_high) - bytes.begin();
    const Place place = place_of_byte(source, bytes, static_cast<std::size_t>(first));

    const std::string message = fmt::format("this file is not in UTF-8; it was read as {}: {}",
                                            best.encoding, example_words(best.text));
    if (plausible && best.encoding == western) {
        context.diagnostics.note(
            Code::encoding, message, place,
            fmt::format("if those letters are wrong, name the encoding, as in {}",
                        context.setting("encoding", "windows-1250")));
        return source;
    }
    const std::string hint =
        fmt::format("add the encoding that reads right, such as {}, or save it as \"CSV UTF-8\"",
                    context.setting("encoding", best.encoding));
    Diagnostic& finding =
        plausible && decode_as(sample, detected_encoding(sample)) == best.text
            ? context.diagnostics.warn(Code::encoding, message, place, hint)
            : context.diagnostics.refuse(
                  Code::encoding,
                  "this file is not in UTF-8, and its encoding (code page) is unclear", place,
                  hint);
    for (std::size_t at = 0; at < std::min<std::size_t>(decodings.size(), 4); ++at) {
        finding.notes.push_back(
            fmt::format("as {}: {}", decodings[at].encoding, example_words(decodings[at].text)));
    }
    return source;
}

} // namespace

SourcePtr decode_table(std::string_view bytes, ReadContext& context) {
    if (const auto& told = context.settings.encoding) return decode_as_told(bytes, *told, context);
    if (auto text = decode_unicode(bytes)) return text_source(context, std::move(*text));
    return decode_code_page(bytes, context);
}

} // namespace playproof::spreadsheet
