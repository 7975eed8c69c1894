#include "spreadsheet/encoding.hpp"

#include "base/files/decode_text.hpp"
#include "base/text.hpp"
#include "spreadsheet/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace playproof::spreadsheet {
namespace {

int last_line_of(std::string_view text) {
    return static_cast<int>(std::ranges::count(text, '\n')) + 1;
}

/// The first few words with a letter beyond ASCII, whatever the encoding.
std::string telling_words(std::string_view text) {
    std::vector<std::string> words;
    for (std::size_t start = 0; start < text.size() && words.size() < 3;) {
        const std::size_t end = std::min(text.find_first_of(" ,;\t\r\n\"", start), text.size());
        const std::string_view word = text.substr(start, end - start);
        if (word.size() < 100 && !is_ascii(word)) words.emplace_back(word);
        start = end + 1;
    }
    return join(words, " ");
}

/// A few Western words have only a few kinds of accent between them.
bool seems_another_script(std::string_view words) {
    return std::ranges::count_if(std::set(words.begin(), words.end()),
                                 [](char byte) { return (byte & 0x80) != 0; }) > 6;
}

/// For the user to choose from, since a few letters can be read in many ways.
std::vector<std::string> other_encodings(std::string_view bytes, const DecodedText& taken,
                                         const ReadContext& context) {
    const std::string words = telling_words(bytes);
    std::vector<std::string> lines;
    std::set<std::string> shown;
    if (taken.is_whole) shown.insert(decode_text(words, taken.encoding).text);
    using Names = std::vector<const char*>;
    for (const char* encoding :
         seems_another_script(words)
             ? Names{"windows-1251", "windows-1253", "shift-jis", "gb18030", "big5", "cp949"}
             : Names{western_encoding, "windows-1250", "windows-1254", "windows-1251", "cp850",
                     "macintosh"}) {
        const DecodedText other = decode_text(words, encoding);
        if (!other.is_whole || !shown.insert(other.text).second) continue;
        lines.push_back(
            fmt::format("{} gives {}", context.setting("encoding", encoding), quote(other.text)));
    }
    return lines;
}

void name_encoding(std::string_view bytes, const DecodedText& taken, const SourcePtr& source,
                   ReadContext& context) {
    // Western files are common and seldom misread, so one is only noted, unless ICU cannot choose.
    const auto reads_alike = [&](const std::string& other) {
        return other == taken.encoding || decode_text(bytes, other).text == taken.text;
    };
    const bool is_plain = reads_alike(western_encoding) &&
                          std::ranges::all_of(taken.as_likely, reads_alike) &&
                          !seems_another_script(telling_words(bytes));
    const std::string encoding = is_plain ? western_encoding : taken.encoding;
    // It is not for a game file to keep, as that would silence a wrong guess for good.
    context.encoding = {"encoding", encoding, "not Unicode"};
    const std::string& text = source->text();
    const auto first = std::ranges::find_if(text, [](char byte) { return (byte & 0x80) != 0; });
    Diagnostic& finding =
        tell(context.diagnostics, is_plain, Code::encoding,
             fmt::format("this file is not in UTF-8; it was read as {}: {}", encoding,
                         quote(telling_words(text))),
             {source, last_line_of({text.begin(), first})},
             fmt::format("add {} if those letters are right, or else the encoding that gives them",
                         context.setting("encoding", encoding)));
    finding.notes = other_encodings(bytes, taken, context);
}

void refuse_broken_text(std::string_view bytes, const DecodedText& taken, const SourcePtr& source,
                        const ReadContext& context) {
    const std::string save = "save the table again as \"CSV UTF-8\"";
    const auto& told = context.settings.encoding;
    if (taken.is_whole) {
        // No setting mends a file in UTF-8 that has had Western text pasted in.
        const std::string start =
            told || taken.encoding != western_encoding ? "" : decode_text(bytes, "utf-8").text;
        if (is_ascii(start)) return;
        throw Failure(Code::encoding, "this file is in UTF-8, but this line is in another encoding",
                      {source, last_line_of(start)}, "correct the line, or " + save);
    }
    const Place place{source, last_line_of(source->text())};
    if (bytes.find('\0') != std::string_view::npos)
        throw Failure(Code::encoding, "this is not a text file, or it is cut short", place, save);
    const auto others = other_encodings(bytes, taken, context);
    throw Failure(
        Code::encoding,
        told ? fmt::format("this file is not in the encoding {}", quote(*told))
             : fmt::format("this file seems to be in {}, but this line is not", taken.encoding),
        place,
        (told || !taken.is_unicode()) && !others.empty()
            ? "name the encoding that reads right: " + join(others, "; ")
            : "correct the line, or " + save);
}

} // namespace

SourcePtr decode_table(std::string_view bytes, ReadContext& context) {
    const auto& told = context.settings.encoding;
    if (told && !is_known_encoding(*told)) {
        throw Failure(Code::encoding, fmt::format("there is no encoding {}", quote(*told)),
                      context.setting_place(),
                      "use a name such as utf-8, utf-16, windows-1252, cp850 or shift-jis");
    }
    DecodedText taken = decode_text(bytes, told.value_or(""));
    // A source keeps the start of every line, so a file of nothing but line ends is costly.
    if (last_line_of(taken.text) - 1 > last_row / 4)
        context.too_large(thousands(last_row / 4) + " lines");
    SourcePtr source = std::make_shared<Source>(
        context.file, taken.is_unicode() ? std::move(taken.text) : std::string(taken.text));
    refuse_broken_text(bytes, taken, source, context);
    if (told) context.encoding = {"encoding", *told, "", *told, true};
    if (!told && !taken.is_unicode()) name_encoding(bytes, taken, source, context);
    return source;
}

} // namespace playproof::spreadsheet
