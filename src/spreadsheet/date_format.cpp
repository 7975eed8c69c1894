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

constexpr std::int64_t milliseconds_a_day = 86'400'000;

/// "m" is minutes after hours or before seconds, and else the month.
bool means_minutes(FormatTokens tokens, std::size_t at) {
    const auto is_unit = [](const FormatToken& token) { return token.is_one_of("ymdhsH"); };
    const auto here = tokens.begin() + static_cast<std::ptrdiff_t>(at);
    const auto before = std::find_if(std::make_reverse_iterator(here), tokens.rend(), is_unit);
    const auto after = std::find_if(here + 1, tokens.end(), is_unit);
    return (before != tokens.rend() && before->is_one_of("hH")) ||
           (after != tokens.end() && after->symbol == 's');
}

std::string number_or_name(std::int64_t number, std::size_t letters, std::string_view name = {}) {
    if (letters <= 2 || name.empty())
        return fmt::format("{:0{}}", number, std::min<std::size_t>(letters, 2));
    return std::string(name.substr(0, letters == 3 ? 3 : letters == 5 ? 1 : name.size()));
}

/// A time of day is cut short, as a clock shows it. A duration or a date's time is rounded.
std::int64_t milliseconds_shown(double days, FormatTokens tokens) {
    const bool rounds =
        has_symbol(tokens, "HMS") || (has_symbol(tokens, "yd") && has_symbol(tokens, "hs"));
    const auto decimals =
        std::min<std::ptrdiff_t>(std::ranges::count(tokens, '0', &FormatToken::symbol), 3);
    const double step = rounds ? std::pow(10.0, static_cast<double>(3 - decimals)) : 1;
    return std::llround(std::round(days * milliseconds_a_day / step) * step);
}

std::chrono::sys_days day_of(std::int64_t days, bool from_1904) {
    namespace chrono = std::chrono;
    if (from_1904) return chrono::sys_days(chrono::year(1904) / 1 / 1) + chrono::days(days);
    // Excel counts a 29 February 1900 that never was.
    return chrono::sys_days(chrono::year(1899) / 12 / 30) +
           chrono::days(days >= 1 && days < 60 ? days + 1 : days);
}

} // namespace

std::string format_date(double days, FormatTokens tokens, bool from_1904) {
    constexpr double year_1 = -693'593;
    constexpr double year_10000 = 2'958'466;
    if (days < year_1 || days >= year_10000) return general_number(days);
    if (days < 0 && has_symbol(tokens, "HMS")) return '-' + format_date(-days, tokens, from_1904);

    const std::int64_t all = milliseconds_shown(days, tokens);
    const std::int64_t time = (all % milliseconds_a_day + milliseconds_a_day) % milliseconds_a_day;
    const std::chrono::sys_days day = day_of((all - time) / milliseconds_a_day, from_1904);
    const std::chrono::year_month_day date(day);
    const unsigned month(date.month());
    const int year(date.year());
    const std::int64_t hour = time / 3'600'000;
    const bool half_days = has_symbol(tokens, "A");
    std::int64_t decimals = time % 1000;

    std::string out;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::size_t letters = tokens[at].text.size();
        switch (tokens[at].symbol) {
        case 'y': out += number_or_name(letters > 2 ? year : year % 100, 2); break;
        case 'm':
            out += letters <= 2 && means_minutes(tokens, at)
                       ? number_or_name(time / 60'000 % 60, letters)
                       : number_or_name(month, letters, month_names.at(month - 1));
            break;
        case 'd':
            out += number_or_name(static_cast<unsigned>(date.day()), letters,
                                  day_names.at(std::chrono::weekday(day).c_encoding()));
            break;
        case 'h': out += number_or_name(half_days ? (hour + 11) % 12 + 1 : hour, letters); break;
        case 's': out += number_or_name(time / 1000 % 60, letters); break;
        case 'H': out += number_or_name(all / 3'600'000, letters); break;
        case 'M': out += number_or_name(all / 60'000, letters); break;
        case 'S': out += number_or_name(all / 1000, letters); break;
        case 'A': out += letters == 3 ? (hour < 12 ? "a" : "p") : (hour < 12 ? "AM" : "PM"); break;
        case '0':
            out += std::to_string(decimals / 100);
            decimals = decimals % 100 * 10;
            break;
        default: out += tokens[at].text;
        }
    }
    return out;
}

} // namespace playproof::spreadsheet
