#include "lab/tune/targets.hpp"

#include "base/text.hpp"
#include "lab/designs.hpp"
#include "rules/script_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::lab {
namespace {

constexpr double fair_gap = 0.05;

[[noreturn]] void refuse_target(const std::string& typed, std::string_view why,
                                std::string hint = {}) {
    if (hint.empty()) hint = "write length=8..10, win-rate=40%..70%, forced=..30% or fairness";
    throw Failure(Code::bad_target, fmt::format("--target {} {}", typed, why), {}, std::move(hint));
}

bool is_in_percent(FigureUnit unit) {
    return unit == FigureUnit::share || unit == FigureUnit::points;
}

bool can_be_target(Metric metric) {
    if (metric == Metric::card_worth) return true;
    return metric <= Metric::card_win && metric != Metric::bot_win &&
           metric != Metric::no_difference;
}

Metric metric_named(const std::string& typed, const std::string& name) {
    if (name == "fairness") return Metric::seat_gap;
    if (name == "length") return Metric::rounds;
    std::vector<std::string> names{"length", "fairness"};
    for (const MetricInfo& each : metrics()) {
        if (!can_be_target(each.metric)) continue;
        if (each.name == replace_all(name, "_", "-")) return each.metric;
        names.emplace_back(each.name);
    }
    refuse_target(typed, "names no figure", suggest(name, names));
}

void parse_bounds(TuneTarget& target, const std::string& text) {
    const bool in_percent = text.find('%') != std::string::npos;
    if (in_percent && !is_in_percent(target.unit()))
        refuse_target(target.typed, "is not a percentage");
    const auto bound = [&](const std::string& part, double otherwise) {
        if (trim(part).empty()) return otherwise;
        const auto number = parse_number(trim(replace_all(part, "%", "")));
        if (!number) refuse_target(target.typed, "is not a number or a range");
        const double value = in_percent ? *number / 100 : *number;
        const double least = target.unit() == FigureUnit::points ? -1 : 0;
        if (is_in_percent(target.unit()) && (value < least || value > 1)) {
            refuse_target(target.typed, "is not a share",
                          "give it from 0% to 100%, with the % sign");
        }
        return value;
    };
    const std::size_t dots = text.find("..");
    target.low = bound(text.substr(0, dots), target.low);
    target.high = bound(dots == std::string::npos ? text : text.substr(dots + 2), target.high);
    if (std::isinf(target.low) && std::isinf(target.high))
        refuse_target(target.typed, "has no value");
    if (target.low > target.high) {
        refuse_target(target.typed, "runs backwards", "put the smaller number first");
    }
    if (target.metric == Metric::seat_gap && dots == std::string::npos)
        target.low = TuneTarget().low;
}

TuneTarget parse_target(const std::string& typed) {
    const std::size_t equals = typed.rfind('=');
    const std::string figure = typed.substr(0, equals);
    const std::size_t colon = figure.find(':');
    const std::string name(trim(figure.substr(0, colon)));
    TuneTarget target{typed, metric_named(typed, name)};
    if (colon != std::string::npos) target.subject = trim(figure.substr(colon + 1));
    if (info(target.metric).has_subject() == target.subject.empty()) {
        refuse_target(
            typed, target.subject.empty() ? "does not say of what" : "is of the whole game",
            fmt::format("write {}{}=LOW..HIGH", name, target.subject.empty() ? ":NAME" : ""));
    }
    if (equals == std::string::npos && target.metric == Metric::seat_gap) {
        target.high = fair_gap;
    } else {
        parse_bounds(target, equals == std::string::npos ? "" : typed.substr(equals + 1));
    }
    return target;
}

double step_of(const TuneTarget& target) {
    if (is_in_percent(target.unit())) return 0.05;
    const double bound = std::isinf(target.low) ? target.high : target.low;
    return std::max(std::abs(bound) / 10, 0.1);
}

/// Why the game has no such figure, or nothing.
std::optional<std::string> why_unmeasured(const TuneTarget& target, const Game& game,
                                          const Forecast& forecast) {
    const Metric metric = target.metric;
    const MetricSums& sums = forecast.sums();
    const auto mentions = [&](const std::string& words) {
        return rules::rules_text(game).find(words) != std::string::npos;
    };
    if (metric == Metric::rounds && !forecast.has_rounds())
        return "the rules never call game:round";
    if (metric == Metric::win_rate) {
        if (forecast.cooperative()) return std::nullopt;
        return "it is for games that all win or lose together; try seat-win:1 or tag-win:NAME";
    }
    const bool of_rivals =
        metric == Metric::no_winner || metric == Metric::shared_win ||
        (metric >= Metric::seat_win && metric <= Metric::leader_wins && metric != Metric::score);
    if (of_rivals && forecast.cooperative()) return "all its players win or lose together";
    if (metric == Metric::lead_changes || metric == Metric::leader_wins) {
        if (!mentions("running_score")) return "the rules never call game:running_score";
        const auto percent = parse_whole(target.subject).value_or(0);
        if (metric == Metric::lead_changes || (percent > 0 && percent < 100 && percent % 10 == 0)) {
            return std::nullopt;
        }
        return "the leader is noted at 10, 20 and so on up to 90 per cent of the game";
    }
    std::vector<std::string> known = sums.subjects(metric);
    if (metric >= Metric::card_seen) {
        for (const Design& design : designs_of(game)) known.push_back(design.key);
    }
    if (target.subject.empty()) {
        if (metric == Metric::seat_gap || !known.empty()) return std::nullopt;
        return "its games do not give that figure";
    }
    const bool is_scripted =
        metric == Metric::ending || (metric >= Metric::tag_share && metric <= Metric::record);
    if (std::ranges::count(known, target.subject) > 0) return std::nullopt;
    if (is_scripted && mentions('"' + target.subject + '"')) return std::nullopt;
    return known.empty() ? "its games do not give that figure" : suggest(target.subject, known);
}

} // namespace

std::string TuneTarget::wanted() const {
    const auto shown = [&](double value) {
        if (unit() == FigureUnit::points)
            return fmt::format("{:g} point{}", value * 100, value == 0.01 ? "" : "s");
        return unit() == FigureUnit::share ? fmt::format("{:g}%", value * 100)
                                           : fmt::format("{:g}", value);
    };
    if (std::isinf(low)) return "at most " + shown(high);
    if (std::isinf(high)) return "at least " + shown(low);
    return low == high ? "near " + shown(low) : shown(low) + " to " + shown(high);
}

double TuneTarget::miss(double value) const {
    return std::max({low - value, value - high, 0.0}) / step_of(*this);
}

double TuneTarget::stray(double value) const {
    if (std::isfinite(low) && std::isfinite(high)) {
        return std::abs(value - (low + high) / 2) / std::max((high - low) / 2, step_of(*this));
    }
    // With one bound, a step or more inside it is as good as any.
    return std::max(1 + (std::isinf(low) ? value - high : low - value) / step_of(*this), 0.0);
}

std::vector<TuneTarget> parse_targets(const std::vector<std::string>& typed,
                                      Diagnostics& diagnostics) {
    std::vector<TuneTarget> targets;
    for (const std::string& each : typed) {
        try {
            targets.push_back(parse_target(each));
        } catch (const Failure& failure) {
            diagnostics.add(failure.diagnostic());
        }
    }
    if (typed.empty()) {
        diagnostics.refuse(
            Code::usage, "tune needs a target", {},
            "add --target length=8..10, --target win-rate=40%..70% or --target fairness");
    }
    return targets;
}

void suit_targets(std::vector<TuneTarget>& targets, const Game& game, const Forecast& forecast,
                  Diagnostics& diagnostics) {
    // Until some game finishes nothing can be said, and the sweep may be what mends that.
    if (forecast.sums().read(Metric::finished).sum.value() == 0) return;
    for (TuneTarget& target : targets) {
        if (trim(target.typed).starts_with("length") && !forecast.has_rounds()) {
            target.metric = Metric::decisions;
        }
        if (const auto why = why_unmeasured(target, game, forecast)) {
            diagnostics.refuse(
                Code::bad_target,
                fmt::format("--target {} cannot be measured in this game", target.typed),
                game.place, *why);
        }
    }
}

} // namespace playproof::lab
