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

bool is_cost(const Direction& direction) { return direction.better == Better::cheaper; }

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
            comparison_.compared += static_cast<int>(group.cards.size());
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
    /// Nothing for a card that has a number in doubt, or text for one, or no cost, or neither
    /// another number nor a text. Beside a cost that is filled in, a blank one is none.
    std::optional<Group> numbers_of(const Card& card) const {
        Group own{{}, {&card}, {{}}};
        bool has_cost = false;
        bool has_more = false;
        for (const Direction& direction : ranked_) {
            const Field* field = direction.column->of(card);
            if (!field && !is_cost(direction)) continue;
            if (field && (!field->value.is_number() || !std::isfinite(field->value.number()) ||
                          doubts_.cells.contains(field))) {
                return std::nullopt;
            }
            if (field) (is_cost(direction) ? has_cost : has_more) = true;
            own.numbers.push_back(direction);
            own.points[0].push_back(field ? sign_of(direction) * field->value.number() : 0);
        }
        if (!has_cost || (!has_more && !has_rules_text(card))) return std::nullopt;
        return own;
    }

    bool has_rules_text(const Card& card) const {
        return std::ranges::any_of(comparison_.held_equal, [&](const Column* column) {
            return column->role == Role::text && column->of(card);
        });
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
        if (const Column* names = survey_.name();
            names && names->of(card) &&
            doubts_.key_of(names->of(card)) == doubts_.key_of(names->of(better))) {
            return;
        }
        std::vector<std::string> differences;
        const Direction* first = nullptr;
        for (const Direction& number : group.numbers) {
            const Field* own = number.column->of(card);
            const Field* other = number.column->of(better);
            if ((own ? own->value : Value(0)) == (other ? other->value : Value(0))) continue;
            if (!first || is_cost(*first)) first = &number;
            differences.push_back(fmt::format("{} {} against {}", number.column->name,
                                              own ? own->text() : "none",
                                              other ? other->text() : "none"));
        }
        if (!first) return;
        const bool is_guess = !first->is_given && first->better != Better::cheaper;
        Diagnostic& finding =
            findings_.add(Code::outclassed, card, first->column->name,
                          fmt::format("{} is worse than {}: {}, and otherwise alike",
                                      title_of(card), title_of(better), join(differences, ", ")),
                          "lower its cost, or give it something of its own");
        finding.notes.push_back(
            fmt::format("{} is at {}", title_of(better), better.place.to_text()));
        finding.details.set("other", better.id);
        if (!is_guess) return;
        finding.notes.push_back(took_text(*first));
        finding.details.set("assumed", finding.notes.back());
    }

    /// Of a group's costs, the one that most cards pay.
    static std::size_t main_cost_of(const Group& group) {
        std::pair<std::ptrdiff_t, std::size_t> most{-1, 0};
        for (std::size_t i = 0; i < group.numbers.size(); ++i) {
            const auto paying = std::ranges::count_if(
                group.points, [&](const Point& each) { return each[i] != 0; });
            if (is_cost(group.numbers[i]) && paying > most.first) most = {paying, i};
        }
        return most.second;
    }

    /// The main cost is fitted to all other numbers, so the deck itself says what each further cost
    /// is worth: a gold is seldom worth one wood.
    void fit_group(const Group& group) {
        const auto main = static_cast<std::ptrdiff_t>(main_cost_of(group));
        std::vector<Direction> others = group.numbers;
        others.erase(others.begin() + main);
        if (std::ranges::all_of(others, is_cost)) return;
        std::vector<Point> numbers = group.points;
        std::vector<double> costs;
        for (Point& point : numbers) {
            costs.push_back(-point[main]);
            point.erase(point.begin() + main);
        }
        const auto fit = fit_line(numbers, costs);
        if (!fit) return;
        CostLine line{kind_of(group), {{group.numbers[main].column, 1}},
                      fit->constant,  {},
                      fit->explained, fit->tolerance};
        for (std::size_t i = 0; i < others.size(); ++i) {
            if (fit->weights[i] <= 0) continue;
            if (is_cost(others[i])) {
                line.costs.emplace_back(others[i].column, fit->weights[i]);
            } else {
                line.weights.emplace_back(others[i].column, sign_of(others[i]) * fit->weights[i]);
            }
        }
        if (line.weights.empty()) return;
        const std::vector<const Column*> abilities = ability_columns(group);
        for (std::size_t at = 0; at < costs.size(); ++at) {
            double further = 0;
            for (std::size_t i = 0; i < others.size(); ++i)
                further -= is_cost(others[i]) ? fit->weights[i] * numbers[at][i] : 0;
            const Card& card = *group.cards[at];
            const bool has_ability = std::ranges::any_of(
                abilities, [&](const Column* column) { return column->of(card) != nullptr; });
            const double excess = costs[at] - fit->expected[at];
            // What a card's text does may be what its cost pays for.
            const bool is_off =
                -excess > fit->tolerance || (excess > fit->tolerance && !has_ability);
            line.marks.push_back({&card, costs[at] + further, fit->expected[at] + further, is_off});
            if (is_off) report_off_curve(group, line, has_ability);
        }
        comparison_.lines.push_back(std::move(line));
    }

    std::string kind_of(const Group& group) const {
        for (const Card* card : group.cards) {
            const Field* field = survey_.kind() ? survey_.kind()->of(*card) : nullptr;
            if (field && !doubts_.cells.contains(field)) return field->text();
        }
        return {};
    }

    /// Texts, and short values that only some of the group have, such as keywords.
    std::vector<const Column*> ability_columns(const Group& group) const {
        std::vector<const Column*> columns;
        for (const Column* column : comparison_.held_equal) {
            const auto lacks_it = [&](const Card* card) { return !column->of(*card); };
            if (column->role == Role::text ||
                (column->role == Role::category && std::ranges::any_of(group.cards, lacks_it))) {
                columns.push_back(column);
            }
        }
        return columns;
    }

    /// Of the line's last mark.
    void report_off_curve(const Group& group, const CostLine& line, bool has_ability) {
        const CostLine::Mark& mark = line.marks.back();
        const Card& card = *mark.card;
        std::vector<std::string> numbers;
        for (const auto& [column, weight] : line.weights)
            numbers.push_back(column->name + ' ' + column->of(card)->text());
        const auto rounded = [](double cost) { return number_text(std::round(cost * 10) / 10); };
        const std::string cost = line.costs.size() == 1
                                     ? number_text(mark.cost)
                                     : fmt::format("{} ({})", rounded(mark.cost), line.cost_text());
        Diagnostic& finding = findings_.add(
            Code::off_curve, card, line.costs[0].first->name,
            fmt::format("{} costs {}, but by the deck's own line, {} would cost {}", title_of(card),
                        cost, listed(numbers, "and"),
                        mark.expected > 0 ? "about " + rounded(mark.expected) : "nothing"),
            mark.cost > mark.expected ? "lower its cost, or raise its numbers"
            : has_ability ? "raise its cost or lower its numbers, unless its text is a drawback"
                          : "raise its cost, or lower its numbers");
        finding.notes.push_back(fmt::format(
            "the line of {}: {}", counted(std::ssize(group.cards), "design"), line.formula()));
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

std::string CostLine::cost_text() const {
    std::string text;
    for (const auto& [column, rate] : costs)
        text +=
            text.empty() ? column->name : fmt::format(" + {} × {}", mean_text(rate), column->name);
    return text;
}

std::string CostLine::formula() const {
    std::string text = fmt::format("{} = {}", cost_text(),
                                   mean_text(std::abs(constant) < tolerance / 100 ? 0 : constant));
    for (const auto& [column, weight] : weights) {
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
    } else if (ranked > most_compared_numbers) {
        comparison.why_not =
            fmt::format("they have more than {} numbers; --better FIELD=neither leaves one out",
                        most_compared_numbers);
    } else {
        CardComparer comparer(survey, doubts, comparison, findings);
        comparer.find_outclassed();
        comparer.find_lines();
        comparison.left_out = static_cast<int>(survey.designs.size()) - comparison.compared;
        if (comparison.compared < 2) {
            comparison.why_not =
                "fewer than two have a cost in numbers, and another number or a text";
        }
    }
    return comparison;
}

} // namespace playproof::audit
