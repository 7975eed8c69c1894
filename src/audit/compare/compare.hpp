#pragma once

// Cards against each other: those that another beats outright, and those far from the deck's line
// of cost against numbers. Both need a cost, since without one a weaker card is no fault.

#include "audit/cell_findings.hpp"
#include "audit/survey.hpp"

namespace playproof::audit {

inline constexpr std::size_t most_compared_numbers = 16;

/// By field.
using Directions = std::map<std::string, Better>;

struct Direction {
    const Column* column = nullptr;
    Better better = Better::higher;
    bool is_given = false; ///< by the designer, rather than taken from its name
};

/// The line of one kind of card.
struct CostLine {
    struct Mark {
        const Card* card = nullptr;
        double cost = 0, expected = 0;
        bool is_off = false;
    };

    std::string kind; ///< as written; empty for cards of no kind
    /// What each cost counts for, in units of the first.
    std::vector<std::pair<const Column*, double>> costs;
    double constant = 0;
    std::vector<std::pair<const Column*, double>> weights;
    double explained = 0, tolerance = 0;
    std::vector<Mark> marks;

    /// "cost", or "wood + 2.0 × gold".
    std::string cost_text() const;
    /// "cost = 0.5 + 0.4 × attack + 0.5 × health".
    std::string formula() const;
};

struct Comparison {
    std::vector<Direction> directions; ///< of every column of numbers
    /// The other fields, in which two cards must agree for one to outclass the other.
    std::vector<const Column*> held_equal;
    std::string why_not; ///< empty if cards were compared
    std::vector<CostLine> lines;
    int compared = 0, left_out = 0; ///< designs
    int unsettled = 0;              ///< designs whose search for a better card was given up

    std::vector<std::string> fields(Better better) const;
};

std::string_view better_name(Better better);
/// `given` overrides the deck's `must`, which overrides what the fields' names suggest.
std::vector<Direction> directions_of(const Survey& survey, const Musts& musts,
                                     const Directions& given);
Comparison compare_cards(const Survey& survey, std::vector<Direction> directions,
                         const Doubts& doubts, CellFindings& findings);

} // namespace playproof::audit
