#include "base/terminal.hpp"

#include "base/platform.hpp"
#include "base/text.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>

namespace playproof {
namespace {

bool is_terminal(std::FILE* stream) {
    const char* kind = std::getenv("TERM");
    return platform::is_terminal(stream) && (!kind || std::string_view(kind) != "dumb");
}

/// Stands for the start of an escape sequence until `show`. No user's text can guess it.
const std::string& escape_mark() {
    static const std::string mark = [] {
        std::random_device device;
        return fmt::format("\x1b{:08x}{:08x}", device(), device());
    }();
    return mark;
}

std::string erase_line() { return escape_mark() + 'G' + escape_mark() + 'K'; }

bool drives_a_terminal(gunichar c) {
    return (c < 0x20 && c != '\n') || (c >= 0x7F && c <= 0x9F) || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

std::string replace_controls(std::string_view text, std::string (*replacement)(gunichar)) {
    std::string out;
    out.reserve(text.size());
    const auto is_plain = [](char c) { return (c >= ' ' && c <= '~') || c == '\n'; };
    while (true) {
        const auto plain = std::ranges::find_if_not(text, is_plain) - text.begin();
        out += text.substr(0, plain);
        text.remove_prefix(plain);
        if (text.empty()) break;
        gunichar c = static_cast<unsigned char>(text.front());
        if (c >= 0x80) c = g_utf8_get_char_validated(&text.front(), std::ssize(text));
        const bool is_valid = c <= 0x10FFFF;
        const auto size = static_cast<std::size_t>(is_valid ? g_unichar_to_utf8(c, nullptr) : 1);
        if (!is_valid) {
            out += "\uFFFD";
        } else if (drives_a_terminal(c)) {
            out += replacement(c);
        } else {
            out += text.substr(0, size);
        }
        text.remove_prefix(size);
    }
    return out;
}

} // namespace

bool wants_colour(std::FILE* stream) {
    const char* refusal = std::getenv("NO_COLOR");
    return is_terminal(stream) && (!refusal || *refusal == '\0');
}

std::string styled(std::string_view text, Style style, bool colour) {
    constexpr std::array codes{"1", "2", "1;32", "1;33", "1;31", "1;36"};
    if (!colour) return std::string(text);
    return fmt::format("{0}{1}m{2}{0}0m", escape_mark(), codes.at(static_cast<std::size_t>(style)),
                       text);
}

std::string clear_screen() { return escape_mark() + "2J" + escape_mark() + 'H'; }

std::string printable(std::string_view text) {
    return replace_controls(text, [](gunichar) { return std::string(" "); });
}

std::string printable_json(std::string_view json) {
    return replace_controls(json, [](gunichar c) { return fmt::format("\\u{:04x}", c); });
}

void show(std::FILE* stream, std::string_view text) {
    const std::string& mark = escape_mark();
    std::string out;
    for (auto at = text.find(mark); at != std::string_view::npos; at = text.find(mark)) {
        out += printable(text.substr(0, at)) + "\x1b[";
        text.remove_prefix(at + mark.size());
    }
    out += printable(text);
    std::fwrite(out.data(), 1, out.size(), stream);
    std::fflush(stream);
}

std::string wrapped(std::string_view text, std::string_view indent, std::size_t width) {
    std::string lines;
    std::string line;
    for (const std::string& word : split(replace_all(printable(text), "\n", " "), ' ')) {
        if (!line.empty() && indent.size() + display_width(line) + display_width(word) >= width) {
            lines += fmt::format("{}{}\n", indent, line);
            line.clear();
        }
        line += (line.empty() ? "" : " ") + word;
    }
    return fmt::format("{}{}{}\n", lines, indent, line);
}

std::string text_table(const std::vector<std::vector<std::string>>& rows,
                       std::string_view alignment, std::string_view indent) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], display_width(printable(row[i])));
        }
    }
    std::string out;
    for (const auto& row : rows) {
        std::string line(indent);
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string cell = replace_all(printable(row[i]), "\n", " ");
            const std::string padding(widths[i] - display_width(printable(row[i])), ' ');
            const bool right = i < alignment.size() && alignment[i] == 'r';
            line += right ? padding + cell : cell + padding;
            line += "  ";
        }
        out += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return out;
}

Progress::Progress(std::string label, std::int64_t total, Shown shown)
    : label_(std::move(label)), total_(std::max<std::int64_t>(total, 1)), shown_(shown),
      on_terminal_(is_terminal(stderr)), next_drawing_(start_ + std::chrono::milliseconds(400)) {}

Progress::~Progress() {
    if (drawn_) show(stderr, erase_line());
}

void Progress::advance(std::int64_t steps) {
    if (!on_terminal_) return;
    const std::int64_t done = done_ += steps;
    const std::unique_lock lock(drawing_, std::try_to_lock);
    const auto now = Clock::now();
    if (!lock || now < next_drawing_ || done == 0) return;
    next_drawing_ = now + std::chrono::milliseconds(100);
    const double spent = std::chrono::duration<double>(now - start_).count();
    const double left = spent * static_cast<double>(std::max<std::int64_t>(total_ - done, 0)) /
                        static_cast<double>(done);
    const std::string estimate =
        left < 90 ? fmt::format("{:.0f} s", left) : fmt::format("{:.0f} min", left / 60);
    const std::string share = shown_ == Shown::count
                                  ? thousands(done) + " of " + thousands(total_)
                                  : fmt::format("{}%", std::min(done, total_) * 100 / total_);
    show(stderr, fmt::format("{}{}: {}, about {} left", erase_line(), label_, share, estimate));
    drawn_ = true;
}

} // namespace playproof
