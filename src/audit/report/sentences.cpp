#include "audit/report/sentences.hpp"

#include "audit/wording.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::audit {

std::string size_text(const Deck& deck) {
    const bool is_die = deck.kind == ComponentKind::die;
    return fmt::format(
        "{}, {}", is_die ? counted(deck.total(), "side") : counted_pieces(deck.total(), deck.kind),
        counted(std::ssize(deck.cards), "design"));
}

std::string summary_text(const Spread& spread) {
    const std::optional<NumberSummary>& numbers = spread.numbers;
    if (!numbers) return counted(spread.distinct, "value", "different values");
    if (numbers->min == numbers->max) return "always " + number_text(numbers->min);
    return fmt::format("from {} to {}, mean {}, median {}", number_text(numbers->min),
                       number_text(numbers->max), mean_text(numbers->mean),
                       number_text(numbers->median));
}

std::string comparison_text(const Comparison& comparison) {
    if (comparison.directions.empty()) return {};
    if (!comparison.why_not.empty())
        return "Cards were not compared, as " + comparison.why_not + '.';
    std::string text = "Cards were compared";
    const auto add = [&](Better better, std::string_view before, std::string_view after) {
        const std::vector<std::string> fields = comparison.fields(better);
        if (!fields.empty()) text += fmt::format("{}{}{}", before, listed(fields, "and"), after);
    };
    add(Better::cheaper, " with ", " as what they cost");
    add(Better::higher, "; higher was taken as better for ", "");
    add(Better::lower, "; lower was taken as better for ", "");
    add(Better::neither, "; no heed was paid to ", "");
    text += ". To correct that, add --better FIELD=higher, lower, cheaper, same or neither.";
    std::vector<std::string> equal;
    for (const Column* column : comparison.held_equal) equal.push_back(column->name);
    if (!equal.empty()) {
        text += fmt::format(" One card outclasses another only if they agree in {}.",
                            listed(equal, "and"));
    }
    if (comparison.left_out > 0) {
        text += fmt::format(" {} left out, for having no cost, nothing but a cost, or a slip or "
                            "text in place of a number.",
                            counted(comparison.left_out, "design was", "designs were"));
    }
    if (comparison.lines.empty()) {
        text += " There is no line of cost against numbers: the cards of each kind are too few, or "
                "their cost does not follow their numbers.";
    }
    if (comparison.unsettled > 0) {
        text += fmt::format(" For {}, the search for a better card was cut short.",
                            counted(comparison.unsettled, "design"));
    }
    return text;
}

std::string draw_text(const Draw& draw) {
    const std::string turn = draw.turns > 1 ? fmt::format(" by turn {}", draw.turns) : "";
    return fmt::format("{} in {} drawn{}", draw.wishes_text(), draw.seen_by(draw.turns), turn);
}

std::string verdict_text(const Audit& audit) {
    if (audit.decks.empty()) return "The game has no deck of cards to audit.";
    std::int64_t faults = 0;
    std::int64_t suspicions = 0;
    for (const Diagnostic& finding : audit.findings.all()) {
        if (finding.is_accepted) continue;
        const Value& left_out = finding.details["left_out"];
        (finding.severity == Severity::error ? faults : suspicions) +=
            left_out.is_whole() ? left_out.whole() : 1;
    }
    const std::string looks = counted(suspicions, "thing is", "things are") + " worth a look.";
    if (faults > 0) {
        return fmt::format("What is declared under must fails in {}{}", counted(faults, "place"),
                           suspicions > 0 ? ", and " + looks : ".");
    }
    const bool declares = std::ranges::any_of(
        audit.decks, [](const DeckAudit& each) { return declares_musts(each.deck()); });
    const bool accepts = std::ranges::any_of(
        audit.findings.all(), [](const Diagnostic& each) { return each.code == Code::must_fails; });
    return (declares && !accepts ? "All that is declared under must holds. " : "") +
           (suspicions > 0 ? looks : "Nothing looks like a slip.");
}

} // namespace playproof::audit
