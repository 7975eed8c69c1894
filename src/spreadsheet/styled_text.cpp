#include "spreadsheet/styled_text.hpp"

#include <algorithm>
#include <charconv>

namespace playproof::spreadsheet {
namespace {

/// Or so near either that it was meant as plain text.
bool is_black_or_white(std::uint32_t colour) {
    const auto [darkest, lightest] =
        std::minmax({colour >> 16U, (colour >> 8U) & 0xFFU, colour & 0xFFU});
    return lightest <= 0x28 || darkest >= 0xF0;
}

} // namespace

void StyledText::add(std::string_view text, const RunStyle& style) {
    if (text.empty()) return;
    if (pieces_.empty() || pieces_.back().style != style) pieces_.push_back({{}, style});
    pieces_.back().text += text;
}

void StyledText::keep_only_contrasts() {
    std::optional<RunStyle> first;
    bool bold_varies = false;
    bool italic_varies = false;
    bool colour_varies = false;
    for (auto& [text, style] : pieces_) {
        if (style.colour && is_black_or_white(*style.colour)) style.colour.reset();
        if (text.find_first_not_of(" \t\r\n") == std::string::npos) continue;
        if (!first) first = style;
        bold_varies = bold_varies || style.bold != first->bold;
        italic_varies = italic_varies || style.italic != first->italic;
        colour_varies = colour_varies || style.colour != first->colour;
    }
    for (auto& [text, style] : pieces_) {
        style = {style.bold && bold_varies, style.italic && italic_varies,
                 colour_varies ? style.colour : std::nullopt};
    }
}

void StyledText::write_to(Cell& cell) const {
    const auto is_plain = [](const Piece& piece) { return piece.style == RunStyle(); };
    std::string whole;
    for (const Piece& piece : pieces_) whole += piece.text;
    cell.text = tidy(whole);
    if (std::ranges::all_of(pieces_, is_plain)) return;

    whole.clear();
    std::vector<StyledRun> runs;
    for (const Piece& piece : pieces_) {
        // The bars keep the spaces at its ends.
        const std::string barred = tidy('|' + piece.text + '|');
        const std::size_t begin = whole.size();
        whole.append(barred, 1, barred.size() - 2);
        if (!is_plain(piece)) runs.push_back({begin, whole.size(), piece.style});
    }
    runs = moved_runs(std::move(runs), whole, cell.text);
    if (!runs.empty()) cell.extras = std::make_shared<CellExtras>(CellExtras{std::move(runs)});
}

std::optional<std::uint32_t> parse_rgb(std::string_view text) {
    constexpr std::size_t length = 6;
    if (text.size() < length) return std::nullopt;
    const std::string digits(text.substr(text.size() - length));
    std::uint32_t colour = 0;
    const char* end = digits.data() + length;
    if (std::from_chars(digits.data(), end, colour, 16).ptr != end) return std::nullopt;
    return colour;
}

std::vector<StyledRun> moved_runs(std::vector<StyledRun> runs, std::string_view from,
                                  std::string_view to) {
    std::size_t read = 0;
    std::size_t kept = 0;
    const auto moved = [&](std::size_t offset) {
        for (; read < std::min(offset, from.size()) && kept < to.size(); ++read) {
            const bool is_typed_break =
                to[kept] == '\n' && from[read] == 'n' && read > 0 && from[read - 1] != '\n';
            if (from[read] == to[kept] || is_typed_break) ++kept;
        }
        std::size_t whole = kept;
        while (whole < to.size() && (static_cast<unsigned char>(to[whole]) & 0xC0U) == 0x80U)
            ++whole;
        return whole;
    };
    for (StyledRun& run : runs) {
        run.begin = moved(run.begin);
        run.end = moved(run.end);
    }
    std::erase_if(runs, [](const StyledRun& run) { return run.begin == run.end; });
    return runs;
}

} // namespace playproof::spreadsheet
