#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace playproof {

enum class Style : std::uint8_t { strong, faint, good, caution, bad, remark };

/// True on a terminal, unless NO_COLOR is set.
bool wants_colour(std::FILE* stream);
/// The marks that this adds become colours in `show`, and mean nothing anywhere else.
std::string styled(std::string_view text, Style style, bool colour);
/// A mark of the same kind, which clears the screen.
std::string clear_screen();
/// The text with a space for each control character but the newline, and for each character that
/// overrides the direction of writing. Bytes that are not UTF-8 become U+FFFD.
std::string printable(std::string_view text);
/// JSON of the same meaning that `printable` would leave as it is.
std::string printable_json(std::string_view json);
/// The one way to stdout and stderr. It writes the text `printable`, and flushes it.
void show(std::FILE* stream, std::string_view text);

/// Broken at spaces into lines of at most `width` columns, each with its line end.
std::string wrapped(std::string_view text, std::string_view indent = {}, std::size_t width = 96);
/// Rows as lined-up columns. `alignment` has an `l` or `r` for each; any further are `l`.
std::string text_table(const std::vector<std::vector<std::string>>& rows,
                       std::string_view alignment, std::string_view indent = "  ");

/// One line on stderr, with an estimate, once work has run for a moment. Silent in a pipe.
class Progress {
public:
    enum class Shown : std::uint8_t { count, percent };

    Progress(std::string label, std::int64_t total, Shown shown = Shown::count);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// Any thread may call it.
    void advance(std::int64_t steps = 1);

private:
    using Clock = std::chrono::steady_clock;

    std::string label_;
    std::int64_t total_;
    Shown shown_;
    bool on_terminal_;
    bool drawn_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_drawing_;
    std::atomic<std::int64_t> done_ = 0;
    std::mutex drawing_;
};

} // namespace playproof
