#include "typeset/style_marks.hpp"

#include "typeset/card_text.hpp"

#include <algorithm>

namespace playproof::typeset {
namespace {

// A run's start is followed by its style, four bits to each control character from 0x10 up.
constexpr char run_start = '\x03';
constexpr char run_end = '\x04';
constexpr unsigned style_digits = 7;
constexpr std::uint32_t bold_bit = 1U << 24U;
constexpr std::uint32_t italic_bit = 1U << 25U;
constexpr std::uint32_t coloured_bit = 1U << 26U;
constexpr std::uint32_t colour_bits = 0xFFFFFF;

std::string start_mark(const RunStyle& style) {
    const std::uint32_t bits = (style.bold ? bold_bit : 0) | (style.italic ? italic_bit : 0) |
                               (style.colour ? coloured_bit | (*style.colour & colour_bits) : 0);
    std::string mark(1, run_start);
    for (unsigned digit = style_digits; digit-- > 0;)
        mark += static_cast<char>(0x10U | ((bits >> (digit * 4)) & 0xFU));
    return mark;
}

RunStyle style_within(RunStyle outer, std::string_view digits) {
    std::uint32_t bits = 0;
    for (const char digit : digits) bits = bits << 4U | (static_cast<unsigned char>(digit) & 0xFU);
    outer.bold = outer.bold || (bits & bold_bit) != 0;
    outer.italic = outer.italic || (bits & italic_bit) != 0;
    if ((bits & coloured_bit) != 0) outer.colour = bits & colour_bits;
    return outer;
}

/// A name takes the style of its opening brace.
std::size_t past_any_name(std::string_view text, std::size_t at) {
    constexpr std::size_t reach = 80;
    const std::size_t from = at - std::min(at, reach);
    const std::string_view before = text.substr(from, at - from);
    const std::string_view after = text.substr(at, reach);
    const std::size_t open = before.find_last_of("{}\n");
    const std::size_t close = after.find_first_of("{}\n");
    const bool is_inside =
        open < before.size() && before[open] == '{' && close < after.size() && after[close] == '}';
    return is_inside ? at + close + 1 : at;
}

} // namespace

std::string with_style_marks(std::string_view text, const std::vector<StyledRun>& runs) {
    std::string marked;
    std::size_t done = 0;
    const auto copy_up_to = [&](std::size_t offset) {
        const std::size_t end = past_any_name(text, std::clamp(offset, done, text.size()));
        marked += clean_text(text.substr(done, end - done));
        done = end;
    };
    for (const StyledRun& run : runs) {
        copy_up_to(run.begin);
        marked += start_mark(run.style);
        copy_up_to(run.end);
        marked += run_end;
    }
    copy_up_to(text.size());
    return marked;
}

UnmarkedText without_style_marks(std::string_view marked) {
    UnmarkedText result;
    result.text.reserve(marked.size());
    std::vector<RunStyle> open(1);
    for (std::size_t at = 0; at < marked.size(); ++at) {
        if (marked[at] == run_start) {
            open.push_back(style_within(open.back(), marked.substr(at + 1, style_digits)));
            at += style_digits;
        } else if (marked[at] != run_end) {
            result.text += marked[at];
            continue;
        } else if (open.size() > 1) {
            open.pop_back();
        }
        result.changes.push_back({result.text.size(), open.back()});
    }
    return result;
}

} // namespace playproof::typeset
