#include "lab/tune/ranges.hpp"

#include "base/text.hpp"
#include "runs/scheduler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::lab {
namespace {

[[noreturn]] void refuse_range(const std::string& typed, std::string_view why,
                               std::string hint = {}) {
    if (hint.empty()) hint = "write NAME=3..6, NAME=10..50:10 for steps of 10, or NAME=a,b,c";
    throw Failure(Code::bad_range, fmt::format("--vary {} {}", typed, why), {}, std::move(hint));
}

std::vector<Value> parse_steps(const std::string& typed, std::string_view text) {
    const std::size_t dots = text.find("..");
    const std::size_t colon = std::min(text.find(':', dots), text.size());
    const auto from = parse_number(trim(text.substr(0, dots)));
    const auto to = parse_number(trim(text.substr(dots + 2, colon - dots - 2)));
    const auto step = colon == text.size() ? 1.0 : parse_number(trim(text.substr(colon + 1)));
    if (!from || !to || !step) refuse_range(typed, "is not a range of numbers");
    if (*from > *to) refuse_range(typed, "runs backwards", "put the smaller number first");
    if (*step <= 0) refuse_range(typed, "has a step that is not above zero");
    const double steps = std::floor((*to - *from) / *step + 1e-9);
    if (!(steps < most_candidates) || std::max(std::abs(*from), std::abs(*to)) > 1e9) {
        refuse_range(typed, fmt::format("is too large: at most {} values, each within a billion",
                                        thousands(most_candidates)));
    }
    if (steps == 0 && *from != *to) refuse_range(typed, "has a step larger than the range");
    const bool whole = *from == std::floor(*from) && *step == std::floor(*step);
    std::vector<Value> values;
    for (int at = 0; at <= steps; ++at) {
        const double value = std::round((*from + at * *step) * 1e6) / 1e6;
        values.push_back(whole ? Value(std::llround(value)) : Value(value));
    }
    return values;
}

std::vector<Value> choices_of(const std::string& name, const Game& game) {
    const Option* option = game.option(name);
    if (option && !option->choices.empty()) return option->choices;
    if (option && option->value.is_flag()) return {false, true};
    // An unknown name gets its own message when this value is tried.
    if (!option && name.find('.') == std::string::npos) return {0};
    refuse_range(name, "gives no values");
}

Range parse_range(const std::string& typed, const Game& game) {
    const std::size_t equals = typed.find('=');
    Range range{std::string(trim(typed.substr(0, equals)))};
    if (equals == std::string::npos) return {range.name, choices_of(range.name, game)};
    for (const std::string& part : split(typed.substr(equals + 1), ',')) {
        if (trim(part).empty()) refuse_range(typed, "has an empty value");
        const bool is_steps = part.find("..") != std::string::npos;
        for (Value& value :
             is_steps ? parse_steps(typed, part) : std::vector{guess_value(trim(part))}) {
            if (std::ranges::count(range.values, value) == 0)
                range.values.push_back(std::move(value));
        }
    }
    if (range.values.empty()) refuse_range(typed, "gives no values");
    return range;
}

void try_values(const Range& range, const Game& game, Diagnostics& diagnostics) {
    for (const Value& value : range.values) {
        Diagnostics found;
        runs::with_settings(game, {{range.name, value}}, found);
        if (!found.refused()) continue;
        const std::string text = value.to_text();
        if (value.is_text() && text.find('-', 1) != std::string::npos &&
            std::isdigit(text.back() & 0x7F)) {
            found.all().front().hint = "a range has two dots, as in 3..6";
        }
        diagnostics.append(found);
        return;
    }
}

} // namespace

std::vector<Range> parse_ranges(const std::vector<std::string>& typed, const Game& game,
                                Diagnostics& diagnostics) {
    std::vector<Range> ranges;
    double count = 1;
    for (const std::string& each : typed) {
        try {
            Range range = parse_range(each, game);
            if (std::ranges::count(ranges, range.name, &Range::name) > 0) {
                refuse_range(range.name, "is given twice", "join its values with commas");
            }
            try_values(range, game, diagnostics);
            count *= static_cast<double>(range.values.size());
            ranges.push_back(std::move(range));
        } catch (const Failure& failure) {
            diagnostics.add(failure.diagnostic());
        }
    }
    if (typed.empty()) {
        diagnostics.refuse(Code::usage, "tune needs something to vary", {},
                           "add --vary OPTION=3..6, or --vary DECK/CARD.FIELD=1..4");
    }
    if (count > most_candidates) {
        diagnostics.refuse(Code::bad_range,
                           fmt::format("the ranges make {:.0f} combinations; the most is {}", count,
                                       thousands(most_candidates)),
                           {}, "take larger steps, as in 10..50:10, or vary fewer things at once");
    }
    return ranges;
}

std::vector<Value::Map> combinations(const std::vector<Range>& ranges) {
    std::vector<Value::Map> all(1);
    for (const Range& range : ranges) {
        std::vector<Value::Map> longer;
        for (const Value::Map& settings : all) {
            for (const Value& value : range.values) {
                longer.emplace_back(settings).push_back({range.name, value});
            }
        }
        all = std::move(longer);
    }
    return all;
}

std::string to_variant_toml(const Game& game, const Value::Map& settings) {
    std::string name = "tuned";
    for (int number = 2; std::ranges::count(game.variants, name, &Variant::name) > 0; ++number) {
        name = fmt::format("tuned-{}", number);
    }
    Diagnostics checked_before;
    const Game tuned = runs::with_settings(game, settings, checked_before);
    // What `--set` gave is part of what was tuned, unless the sweep replaced it.
    Value all = Value::Map{};
    for (const auto& [key, value] : tuned.selection.settings) all.set(key, value);
    std::string toml = fmt::format("[variants.{}]\n", name);
    if (!game.selection.variants.empty()) {
        toml += fmt::format("# Apply it after --variant {}.\n",
                            join(game.selection.variants, " --variant "));
    }
    for (const auto& [key, value] : all.map()) {
        const std::size_t dot = key.find('.');
        toml += dot == std::string::npos
                    ? fmt::format("options.{} = {}\n", toml_key(key),
                                  tuned.option(key)->value.to_toml())
                    : fmt::format("cards.{}.{} = {}\n", Value(key.substr(0, dot)).to_toml(),
                                  toml_key(key.substr(dot + 1)), value.to_toml());
    }
    return toml;
}

} // namespace playproof::lab
