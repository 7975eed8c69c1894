#include "base/files/decode_text.hpp"

#include "base/files/read_file.hpp"
#include "base/owned.hpp"
#include "base/text.hpp"

#include <glib.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <algorithm>
#include <map>
#include <span>

namespace playproof {
namespace {

/// The name for iconv. As on the web, Latin-1 and Latin-5 stand for the code pages that add to
/// them.
std::string iconv_name(std::string_view name) {
    static const std::map<std::string, std::string> others{{"iso-8859-1", western_encoding},
                                                           {"iso-8859-9", "windows-1254"},
                                                           {"ansi", western_encoding},
                                                           {"windows", western_encoding},
                                                           {"1252", western_encoding},
                                                           {"dos", "cp850"},
                                                           {"mac", "macintosh"},
                                                           {"macroman", "macintosh"},
                                                           {"mac-roman", "macintosh"},
                                                           {"latin-1", "latin1"},
                                                           {"utf-8-sig", "utf-8"},
                                                           {"shift-jis", "cp932"},
                                                           {"shift_jis", "cp932"},
                                                           {"iso-8859-8-i", "iso-8859-8"}};
    const auto other = others.find(lower(name));
    return other == others.end() ? lower(name) : other->second;
}

/// The encodings that ICU ranks first.
std::vector<std::string> likeliest_encodings(std::string_view bytes) {
    const auto size = static_cast<std::int32_t>(std::min(bytes.size(), mebibyte));
    const char* start = &bytes.front();
    UErrorCode status = U_ZERO_ERROR;
    if (const char* marked = ucnv_detectUnicodeSignature(start, size, nullptr, &status)) {
        return {iconv_name(marked)};
    }
    const Owned<UCharsetDetector, ucsdet_close> detector(ucsdet_open(&status));
    ucsdet_setText(detector.get(), start, size, &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.get(), &count, &status);
    std::vector<std::string> names;
    int best = 11; // ICU gives 10 to an encoding for which it has no evidence
    for (const UCharsetMatch* match : std::span(matches, static_cast<std::size_t>(count))) {
        if (ucsdet_getConfidence(match, &status) < best) break;
        best = ucsdet_getConfidence(match, &status);
        names.push_back(iconv_name(ucsdet_getName(match, &status)));
    }
    if (names.empty()) names.emplace_back(western_encoding);
    return names;
}

/// Gives `decoded` as much of the bytes, which are not empty, as is in its encoding.
void convert_to_utf8(std::string_view bytes, DecodedText& decoded) {
    gsize used = 0, size = 0;
    const auto convert = [&](std::size_t length) {
        return Owned<gchar, g_free>(g_convert(&bytes.front(), static_cast<gssize>(length), "UTF-8",
                                              decoded.encoding.c_str(), &used, &size, nullptr));
    };
    auto text = convert(bytes.size());
    const bool is_converted = text && used == bytes.size();
    if (!text) text = convert(used);
    const char* end = text.get();
    decoded.is_whole = text && g_utf8_validate_len(text.get(), size, &end) && is_converted;
    decoded.text.assign(text.get(), static_cast<std::size_t>(end - text.get()));
}

} // namespace

DecodedText decode_text(std::string_view bytes, const std::string& encoding) {
    DecodedText decoded{.text = std::string(bytes), .encoding = "utf-8"};
    std::string& text = decoded.text;
    if (!g_utf8_validate_len(text.data(), text.size(), nullptr)) {
        std::vector<std::string> found = likeliest_encodings(bytes);
        if (!encoding.empty() && !found.front().starts_with("utf")) found = {iconv_name(encoding)};
        decoded.encoding = found.front();
        decoded.as_likely.assign(found.begin() + 1, found.end());
        convert_to_utf8(bytes, decoded);
    }
    std::size_t start = 0;
    while (text.compare(start, 3, "\xEF\xBB\xBF") == 0) start += 3;
    text.erase(0, start);
    // DOS programs end a text file with Ctrl-Z.
    if (text.ends_with('\x1A')) text.pop_back();
    text = with_plain_line_ends(std::move(text));
    return decoded;
}

bool is_known_encoding(const std::string& encoding) {
    if (encoding.empty() || encoding.find('/') != std::string::npos) return false;
    return Owned<gchar, g_free>(g_convert("", 0, "UTF-8", iconv_name(encoding).c_str(), nullptr,
                                          nullptr, nullptr)) != nullptr;
}

} // namespace playproof
