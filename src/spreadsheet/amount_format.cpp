#include "base/text.hpp"
#include "spreadsheet/format_tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace playproof::spreadsheet {
namespace {

constexpr int significant_digits = 15;

bool is_digit_place(const FormatToken& token) { return token.is_one_of("0#?"); }

std::size_t position_of(FormatTokens tokens, char symbol) {
    return static_cast<std::size_t>(std::ranges::find(tokens, symbol, &FormatToken::symbol) -
                                    tokens.begin());
}

int places_in(FormatTokens tokens) {
    return static_cast<int>(std::ranges::count_if(tokens, is_digit_place));
}

std::string as_typed(FormatTokens tokens) {
    std::string text;
    for (const FormatToken& token : tokens) text += token.text;
    return text;
}

/// A number as 0.digits times ten to the power of `point`. Rounding is done on these, so that a
/// half rounds up as it does on paper, even where binary falls just short of it.
struct Decimal {
    std::string digits;
    int point = 0;

    explicit Decimal(double amount) {
        if (amount == 0) return;
        const std::string text = fmt::format("{:.{}e}", amount, significant_digits - 1);
        const std::size_t mark = text.find('e');
        digits = text[0] + text.substr(2, mark - 2);
        point = std::stoi(text.substr(mark + 1)) + 1;
    }

    void round_to(int places) {
        const int kept = point + places;
        if (kept >= std::ssize(digits)) return;
        const bool rounds_up = kept >= 0 && digits[static_cast<std::size_t>(kept)] >= '5';
        digits.resize(static_cast<std::size_t>(std::max(kept, 0)));
        if (!rounds_up) return;
        digits.erase(digits.find_last_not_of('9') + 1);
        if (digits.empty()) {
            digits = "1";
            ++point;
        } else {
            ++digits.back();
        }
    }

    bool is_zero() const { return digits.empty(); }

    std::string units() const {
        std::string text = digits;
        text.resize(is_zero() ? 0 : static_cast<std::size_t>(std::max(point, 0)), '0');
        return text;
    }

    /// Without zeros at the end.
    std::string decimals() const {
        std::string text(static_cast<std::size_t>(std::max(-point, 0)), '0');
        text += digits.substr(std::min(units().size(), digits.size()));
        return text.erase(text.find_last_not_of('0') + 1);
    }

    std::string text() const {
        const std::string fraction = decimals();
        return (units().empty() ? "0" : units()) + (fraction.empty() ? "" : "." + fraction);
    }
};

/// Fills the places from the right; the first takes all the digits that are left.
std::string fill_whole(std::string digits, FormatTokens tokens) {
    int places = places_in(tokens);
    const auto first = std::ranges::find_if(tokens, is_digit_place);
    const bool grouped = std::ranges::count(first, tokens.end(), ',', &FormatToken::symbol) > 0;
    std::string backwards;
    int written = 0;
    const auto write = [&](char digit) {
        if (grouped && written > 0 && written % 3 == 0) backwards += ',';
        backwards += digit;
        ++written;
    };
    for (auto token = tokens.rbegin(); token != tokens.rend(); ++token) {
        if (!is_digit_place(*token)) {
            if (token->symbol != ',') backwards.append(token->text.rbegin(), token->text.rend());
            continue;
        }
        if (digits.empty() && token->symbol == '0') write('0');
        if (digits.empty() && token->symbol == '?') backwards += ' ';
        for (--places; !digits.empty();) {
            write(digits.back());
            digits.pop_back();
            if (places > 0) break;
        }
    }
    return std::string(backwards.rbegin(), backwards.rend()) + digits;
}

/// The tokens start with the point, which shows only before a digit.
std::string fill_decimals(std::string_view digits, FormatTokens tokens) {
    if (tokens.empty()) return "";
    std::string out = !digits.empty() || has_symbol(tokens, "0?") ? "." : "";
    for (const FormatToken& token : tokens.subspan(1)) {
        if (!is_digit_place(token)) {
            if (token.symbol != ',') out += token.text;
        } else if (!digits.empty()) {
            out += digits.front();
            digits.remove_prefix(1);
        } else if (token.symbol != '#') {
            out += token.symbol == '0' ? '0' : ' ';
        }
    }
    return out;
}

ShownAmount fixed_number(Decimal number, FormatTokens all) {
    std::vector<FormatToken> tokens(all.begin(), all.end());
    // Each comma after the last digit divides by a thousand.
    const auto last = std::find_if(tokens.rbegin(), tokens.rend(), is_digit_place);
    for (auto token = last.base(); token != tokens.end() && token->symbol == ','; ++token) {
        number.point -= 3;
        *token = {};
    }
    if (has_symbol(tokens, "%")) number.point += 2;
    const std::size_t point = position_of(tokens, '.');
    const FormatTokens decimals = FormatTokens(tokens).subspan(point);
    number.round_to(places_in(decimals));
    return {fill_whole(number.units(), FormatTokens(tokens).first(point)) +
                fill_decimals(number.decimals(), decimals),
            number.is_zero()};
}

/// With several places before the point, the power is a multiple of their number.
ShownAmount scientific_number(Decimal number, FormatTokens tokens, std::size_t mark) {
    const FormatTokens before = tokens.first(mark);
    const std::size_t point = position_of(before, '.');
    const int step = std::max(places_in(before.first(point)), 1);
    const auto power_of = [&] {
        return number.is_zero() ? 0
                                : static_cast<int>(std::floor((number.point - 1.0) / step)) * step;
    };
    number.round_to(places_in(before.subspan(point)) - power_of());
    const int power = power_of();
    number.point -= power;
    ShownAmount shown = fixed_number(number, before);
    shown.text += tokens[mark].text[0];
    shown.text += power < 0 ? "-" : tokens[mark].text[1] == '+' ? "+" : "";
    shown.text += fill_whole(std::to_string(std::abs(power)), tokens.subspan(mark + 1));
    return shown;
}

/// Of the fraction nearest to `part`, found among its continued fraction's approximations.
double best_denominator(double part, double largest) {
    const auto error = [&](double parts) {
        return std::abs(part - std::round(part * parts) / parts);
    };
    double earlier = 0;
    double best = 1;
    for (double rest = part - std::floor(part); rest > 1e-9;) {
        const double times = std::floor(1 / rest);
        if (earlier + times * best > largest) {
            const double between = earlier + std::floor((largest - earlier) / best) * best;
            return between >= 1 && error(between) < error(best) - 1e-12 ? between : best;
        }
        rest = 1 / rest - times;
        earlier = std::exchange(best, earlier + times * best);
    }
    return best;
}

/// `# ?/?`, `?/??` or `# ?/8`, with any text round it.
struct FractionParts {
    FormatTokens whole, gap, above, below, after;

    FractionParts(FormatTokens tokens, std::size_t slash) {
        std::size_t start = slash;
        while (start > 0 && is_digit_place(tokens[start - 1])) --start;
        std::size_t whole_end = start;
        while (whole_end > 0 && !is_digit_place(tokens[whole_end - 1])) --whole_end;
        std::size_t end = slash + 1;
        while (end < tokens.size() &&
               (is_digit_place(tokens[end]) || parse_whole(tokens[end].text)))
            ++end;
        whole = tokens.first(whole_end);
        gap = tokens.subspan(whole_end, start - whole_end);
        above = tokens.subspan(start, slash - start);
        below = tokens.subspan(slash + 1, end - slash - 1);
        after = tokens.subspan(end);
    }
};

ShownAmount fraction_number(double amount, const FractionParts& parts) {
    const bool is_mixed = !parts.whole.empty();
    double units = is_mixed ? std::floor(amount) : 0;
    const auto given = static_cast<double>(parse_whole(as_typed(parts.below)).value_or(0));
    const double largest = std::pow(10.0, std::min(places_in(parts.below), 8)) - 1;
    const double below = given >= 1 ? given : best_denominator(amount - units, largest);
    // Here a half rounds down.
    double above = std::abs(std::ceil((amount - units) * below - 0.5));
    if (is_mixed && above == below) units += std::exchange(above, 0) / below;

    const bool is_padded = has_symbol(parts.above, "?");
    std::string denominator = Decimal(below).text();
    if (has_symbol(parts.below, "?"))
        denominator.resize(std::max(denominator.size(), parts.below.size()), ' ');
    std::string fraction = fill_whole(Decimal(above).text(), parts.above) + '/' + denominator;
    const std::string whole = above == 0 ? Decimal(units).text() : Decimal(units).units();
    if (!is_mixed || is_padded || !whole.empty()) fraction.insert(0, as_typed(parts.gap));
    if (is_mixed && above == 0) fraction.assign(is_padded ? fraction.size() : 0, ' ');
    return {(is_mixed ? fill_whole(whole, parts.whole) : "") + fraction + as_typed(parts.after),
            units == 0 && above == 0};
}

} // namespace

std::string general_number(double number) {
    constexpr double largest_exact = 9'007'199'254'740'992;
    if (number == std::trunc(number) && std::abs(number) < largest_exact)
        return std::to_string(static_cast<std::int64_t>(number));
    const std::string sign = number < 0 ? "-" : "";
    Decimal decimal(std::abs(number));
    const int power = decimal.point - 1;
    const bool is_brief = power >= -9 && decimal.decimals().size() <= 16;
    if (power < significant_digits && (power >= -4 || is_brief)) return sign + decimal.text();
    decimal.point = 1;
    return fmt::format("{}{}E{:+0{}}", sign, decimal.text(), power, power > 0 ? 4 : 3);
}

ShownAmount format_amount(double amount, FormatTokens tokens) {
    if (has_symbol(tokens, "G") || places_in(tokens) == 0) {
        ShownAmount shown{.is_zero = !has_symbol(tokens, "G")};
        for (const auto& [symbol, text] : tokens)
            shown.text += symbol == 'G' ? general_number(amount) : text;
        return shown;
    }
    if (const std::size_t mark = position_of(tokens, 'E'); mark < tokens.size())
        return scientific_number(Decimal(amount), tokens, mark);
    if (const std::size_t slash = position_of(tokens, '/'); slash < tokens.size()) {
        const FractionParts parts(tokens, slash);
        if (amount >= 1e15) return {general_number(amount)};
        if (!parts.above.empty() && !parts.below.empty()) return fraction_number(amount, parts);
    }
    return fixed_number(Decimal(amount), tokens);
}

} // namespace playproof::spreadsheet
