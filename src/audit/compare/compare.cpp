#include "audit/compare/compare.hpp"

#include "audit/compare/line_fit.hpp"
#include "audit/wording.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::audit {
namespace {

bool is_ranked(const Direction& direction) {
    return direction.better != Better::same && direction.better != Better::neither;
}

double sign_of(const Direction& direction) { return direction.better == Better::higher ? 1 : -1; }

/// Designs that have the same numbers filled, and agree in some other fields.
struct Group {
    std::vector<Direction> numbers;
    std::vector<const Card*> cards;
    std::vector<Point> points; ///< with each number turned so that higher is better
};

class CardComparer {
public:
    CardComparer(const Survey& survey, const Doubts& doubts, Comparison& comparison,
                 CellFindings& findings)
        : survey_(survey), doubts_(doubts), comparison_(comparison), findings_(findings) {
        std::ranges::copy_if(comparison.directions, std::back_inserter(ranked_), is_ranked);
    }

    void find_outclassed() {
        for (const Group& group : groups_by(comparison_.held_equal)) {
            const Beaten beaten = find_beaten(group.points);
            comparison_.unsettled += beaten.unsettled;
            for (std::size_t at = 0; at < group.cards.size(); ++at) {
                if (beaten.by[at])
                    report_outclassed(group, *group.cards[at], *group.cards[*beaten.by[at]]);
            }
        }
    }

    void find_lines() {
        std::vector<const Column*> kind;
        if (survey_.kind()) kind.push_back(survey_.kind());
        for (const Group& group : groups_by(kind)) fit_group(group);
    }

private:
    /// Nothing for a card that has a number in doubt, or text for one, or no cost, or only a cost.
    std::optional<Group> numbers_of(const Card& card) const {
        Group own{{}, {&card}, {{}}};
        for (const Direction& direction : ranked_) {
            const Field* field = direction.column->of(card);
            if (!field) continue;
            if (!field->value.is_number() || !std::isfinite(field->value.number()) ||
                doubts_.cells.contains(field)) {
                return std::nullopt;
            }
            own.numbers.push_back(direction);
            own.points[0].push_back(sign_of(direction) * field->value.number());
        }
        const auto costs = std::ranges::count(own.numbers, Better::cheaper, &Direction::better);
        return costs > 0 && costs < std::ssize(own.numbers) ? std::optional(std::move(own))
                                                            : std::nullopt;
    }

    std::vector<Group> groups_by(const std::vector<const Column*>& equal) const {
        std::unordered_map<const Card*, std::string> keys;
        for (const Column* column : equal) {
            for (const FilledCell& cell : column->cells) {
                keys[cell.card] += column->name + '\0' + doubts_.key_of(cell.field) + '\0';
            }
        }
        std::vector<Group> groups;
        std::unordered_map<std::string, std::size_t> positions;
        for (const Card* card : survey_.designs) {
            auto own = numbers_of(*card);
            if (!own) continue;
            std::string key = std::move(keys[card]);
            for (const Direction& number : own->numbers) key += '\1' + number.column->name;
            const auto [position, is_new] = positions.try_emplace(std::move(key), groups.size());
            if (is_new) groups.push_back({std::move(own->numbers)});
            groups[position->second].cards.push_back(card);
            groups[position->second].points.push_back(std::move(own->points[0]));
        }
        return groups;
    }

    static std::string took_text(const Direction& direction) {
        const std::string& name = direction.column->name;
        const bool is_higher = direction.better == Better::higher;
        return fmt::format("{} {} was taken as better; if it is not, add --better {}={}",
                           is_higher ? "higher" : "lower", name, name,
                           is_higher ? "lower" : "neither");
    }

    void report_outclassed(const Group& group, const Card& card, const Card& better) {
        // Two designs of one name have been reported as that.
        if (survey_.name() && lower(card.title()) == lower(better.title())) return;
        std::vector<std::string> differences;
        const Direction* first = nullptr;
        for (const Direction& number : group.numbers) {
            const Field& own = *number.column->of(card);
            const Field& other = *number.column->of(better);
            if (own.value == other.value) continue;
            if (!first || first->better == Better::cheaper) first = &number;
            differences.push_back(
                fmt::format("{} {} against {}", own.name, own.text(), other.text()));
        }
        const bool is_guess = !first->is_given && first->better != Better::cheaper;
        Diagnostic& finding =
            findings_.add(Code::outclassed, card, first->column->name,
                          fmt::format("{} is worse than {}: {}, and otherwise alike",
                                      title_of(card), title_of(better), join(differences, ", ")),
                          "lower its cost, or give it something of its own");
        finding.notes.push_back(
            fmt::format("{} is at {}", title_of(better), better.place.to_text()));
        if (is_guess) finding.notes.push_back(took_text(*first));
        finding.details.set("other", better.id);
    }

    void fit_group(const Group& group) {
        std::vector<Point> numbers(group.cards.size());
        std::vector<double> costs(group.cards.size());
        std::vector<const Direction*> weighed;
        for (std::size_t i = 0; i < group.numbers.size(); ++i) {
            const bool is_cost = group.numbers[i].better == Better::cheaper;
            if (!is_cost) weighed.push_back(&group.numbers[i]);
            for (std::size_t at = 0; at < costs.size(); ++at) {
                if (is_cost) {
                    costs[at] -= group.points[at][i];
                } else {
                    numbers[at].push_back(group.points[at][i]);
                }
            }
        }
        const auto fit = fit_line(numbers, costs);
        if (!fit) return;
        CostLine& line = comparison_.lines.emplace_back(
            CostLine{kind_of(group), fit->constant, {}, fit->explained, fit->tolerance});
        for (std::size_t i = 0; i < weighed.size(); ++i) {
            if (fit->weights[i] > 0)
                line.weights.emplace_back(weighed[i]->column,
                                          sign_of(*weighed[i]) * fit->weights[i]);
        }
        for (std::size_t at = 0; at < costs.size(); ++at) {
            const double excess = costs[at] - fit->expected[at];
            // What a card's text does may be what its cost pays for.
            const bool is_off = -excess > fit->tolerance ||
                                (excess > fit->tolerance && !has_ability(*group.cards[at]));
            line.marks.push_back({group.cards[at], costs[at], fit->expected[at], is_off});
            if (is_off) report_off_curve(group, line, line.marks.back());
        }
    }

    std::string kind_of(const Group& group) const {
        for (const Card* card : group.cards) {
            const Field* field = survey_.kind() ? survey_.kind()->of(*card) : nullptr;
            if (field && !doubts_.cells.contains(field)) return field->text();
        }
        return {};
    }

    bool has_ability(const Card& card) const {
        return std::ranges::any_of(comparison_.held_equal, [&](const Column* column) {
            const bool is_optional =
                column->cells.size() < survey_.designs.size() && column != survey_.kind();
            const bool holds_abilities =
                column->role == Role::text || (column->role == Role::category && is_optional);
            return holds_abilities && column->of(card);
        });
    }

    void report_off_curve(const Group& group, const CostLine& line, const CostLine::Mark& mark) {
        const Card& card = *mark.card;
        const auto cost = std::ranges::find(group.numbers, Better::cheaper, &Direction::better);
        std::vector<std::string> numbers;
        for (const auto& [column, weight] : line.weights)
            numbers.push_back(column->name + ' ' + column->of(card)->text());
        Diagnostic& finding = findings_.add(
            Code::off_curve, card, cost->column->name,
            fmt::format("{} costs {}, but by the deck's own line {} would cost about {}",
                        title_of(card), number_text(mark.cost), listed(numbers, "and"),
                        number_text(std::round(mark.expected * 10) / 10)),
            mark.cost > mark.expected ? "lower its cost, or raise its numbers"
            : has_ability(card)
                ? "raise its cost or lower its numbers, unless its text is a drawback"
                : "raise its cost, or lower its numbers");
        finding.notes.push_back(fmt::format("the line of {}: {}",
                                            counted(std::ssize(group.cards), "design"),
                                            comparison_.formula(line)));
        finding.details.set("expected", mark.expected);
    }

    const Survey& survey_;
    const Doubts& doubts_;
    Comparison& comparison_;
    CellFindings& findings_;
    std::vector<Direction> ranked_;
};

std::vector<const Column*> columns_held_equal(const Survey& survey,
                                              const std::vector<Direction>& directions) {
    std::unordered_map<const Column*, Better> said;
    for (const Direction& direction : directions) said[direction.column] = direction.better;
    std::vector<const Column*> equal;
    for (const Column& column : survey.columns) {
        const bool plays =
            !column.is_aside && column.role != Role::name && column.role != Role::reference;
        if (said.contains(&column) ? said[&column] == Better::same : plays)
            equal.push_back(&column);
    }
    return equal;
}

} // namespace

std::vector<std::string> Comparison::fields(Better better) const {
    std::vector<std::string> names;
    for (const Direction& direction : directions) {
        if (direction.better == better) names.push_back(direction.column->name);
    }
    return names;
}

std::string Comparison::formula(const CostLine& line) const {
    const double constant = std::abs(line.constant) < line.tolerance / 100 ? 0 : line.constant;
    std::string text =
        fmt::format("{} = {}", join(fields(Better::cheaper), " + "), mean_text(constant));
    for (const auto& [column, weight] : line.weights) {
        text += fmt::format(" {} {} × {}", weight < 0 ? '-' : '+', mean_text(std::abs(weight)),
                            column->name);
    }
    return text;
}

Comparison compare_cards(const Survey& survey, std::vector<Direction> directions,
                         const Doubts& doubts, CellFindings& findings) {
    Comparison comparison{std::move(directions)};
    comparison.held_equal = columns_held_equal(survey, comparison.directions);
    const auto ranked =
        static_cast<std::size_t>(std::ranges::count_if(comparison.directions, is_ranked));
    const std::size_t costs = comparison.fields(Better::cheaper).size();
    if (costs == 0) {
        comparison.why_not = "no column of numbers is a cost; --better FIELD=cheaper names one";
    } else if (costs == ranked) {
        comparison.why_not = "they have no number besides their cost";
    } else if (ranked > most_compared_numbers) {
        comparison.why_not =
            fmt::format("they have more than {} numbers; --better FIELD=neither leaves one out",
                        most_compared_numbers);
    } else {
        CardComparer comparer(survey, doubts, comparison, findings);
        comparer.find_outclassed();
        comparer.find_lines();
    }
    return comparison;
}

} // namespace playproof::audit
