#include "spreadsheet/format_tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

namespace playproof::spreadsheet {
namespace {

constexpr std::array<std::string_view, 12> month_names{
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};
constexpr std::array<std::string_view, 7> day_names{"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                    "Thursday", "Friday", "Saturday"};

/// "m" is minutes after hours or before seconds, and else the month.
bool means_minutes(const FormatTokens& tokens, std::size_t at) {
    const auto is_unit = [](const FormatToken& token) {
        return std::string_view("ymdhsH").find(token.symbol) != std::string_view::npos;
    };
    const auto here = tokens.begin() + static_cast<std::ptrdiff_t>(at);
    const auto before = std::find_if(std::make_reverse_iterator(here), tokens.rend(), is_unit);
    const auto after = std::find_if(here + 1, tokens.end(), is_unit);
    return (before != tokens.rend() && (before->symbol == 'h' || before->symbol == 'H')) ||
           (after != tokens.end() && after->symbol == 's');
}

std::string number_or_name(std::int64_t number, std::size_t letters, std::string_view name = {}) {
    if (letters > 2 && !name.empty()) return std::string(letters == 3 ? name.substr(0, 3) : name);
    return fmt::format("{:0{}}", number, std::min<std::size_t>(letters, 2));
}

} // namespace

std::string format_date(double days, const FormatTokens& tokens) {
    namespace chrono = std::chrono;
    const std::int64_t seconds = std::llround(days * 86'400);
    const std::int64_t whole_days = seconds / 86'400;
    // Spreadsheets count a 29 February 1900 that never was.
    const chrono::sys_days day = chrono::sys_days(chrono::year(1899) / 12 / 30) +
                                 chrono::days(whole_days < 60 ? whole_days + 1 : whole_days);
    const chrono::year_month_day date(day);
    const unsigned month(date.month());
    const int year(date.year());
    const std::int64_t hour = seconds / 3600 % 24;
    const bool half_days = std::ranges::count(tokens, 'A', &FormatToken::symbol) > 0;

    std::string out;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::size_t letters = tokens[at].text.size();
        switch (tokens[at].symbol) {
        case 'y': out += number_or_name(letters > 2 ? year : year % 100, 2); break;
        case 'm':
            out += means_minutes(tokens, at)
                       ? number_or_name(seconds / 60 % 60, letters)
                       : number_or_name(month, letters, month_names.at(month - 1));
            break;
        case 'd':
            out += number_or_name(static_cast<unsigned>(date.day()), letters,
                                  day_names.at(chrono::weekday(day).c_encoding()));
            break;
        case 'h': out += number_or_name(half_days ? (hour + 11) % 12 + 1 : hour, letters); break;
        case 's': out += number_or_name(seconds % 60, letters); break;
        case 'H': out += number_or_name(seconds / 3600, letters); break;
        case 'M': out += number_or_name(seconds / 60, letters); break;
        case 'S': out += number_or_name(seconds, letters); break;
        case 'A': out += hour < 12 ? "AM" : "PM"; break;
        default: out += tokens[at].text;
        }
    }
    return out;
}

} // namespace playproof::spreadsheet
