#include "base/text.hpp"
#include "audit/report/report.hpp"
#include "audit/report/sentences.hpp"
#include "audit/wording.hpp"
#include "base/terminal.hpp"
#include "report/common.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::audit {
namespace {

/// "Creature (13), Land (11), ...", within a line.
std::string buckets_text(const std::vector<Bucket>& buckets) {
    constexpr std::size_t width = 68;
    std::string text;
    for (const Bucket& bucket : buckets) {
        if (bucket.cards == 0 || bucket.kind == Bucket::Kind::blank) continue;
        const std::string item =
            fmt::format("{} ({})", printable(bucket.label), thousands(bucket.cards));
        if (!text.empty() && display_width(text + item) > width) return text + ", ...";
        text += (text.empty() ? "" : ", ") + item;
    }
    return text;
}

std::string spreads_text(const DeckAudit& audit, bool colour) {
    report::Rows rows{{"field", "cards", "values (cards with each)"}};
    for (const Spread& spread : audit.spreads) {
        const bool is_summed = spread.buckets.empty() || (spread.numbers && spread.distinct > 2);
        rows.push_back({printable(brief(spread.column->name, 24)), thousands(spread.filled),
                        is_summed ? summary_text(spread) : buckets_text(spread.buckets)});
        if (is_summed && !spread.buckets.empty())
            rows.push_back({"", "", buckets_text(spread.buckets)});
    }
    return report::headed_table(rows, "lrl", colour);
}

std::string cross_text(const Cross& cross, bool colour) {
    report::Rows rows{{printable(fmt::format("{} by {}", cross.columns->name, cross.rows->name))}};
    for (const Bucket& bucket : cross.column_buckets)
        rows[0].push_back(printable(brief(bucket.label, 16)));
    if (!cross.means.empty()) rows[0].emplace_back("mean");
    for (std::size_t at = 0; at < cross.row_buckets.size(); ++at) {
        std::vector<std::string>& row =
            rows.emplace_back(1, printable(cross.row_buckets[at].label));
        for (const int cards : cross.cards[at]) row.push_back(cards == 0 ? "." : thousands(cards));
        if (!cross.means.empty()) row.push_back(cross.means[at] ? mean_text(*cross.means[at]) : "");
    }
    return report::headed_table(rows, 'l' + std::string(rows[0].size() - 1, 'r'), colour);
}

std::string deck_text(const DeckAudit& audit, bool says_why_not, bool colour) {
    const Deck& deck = audit.deck();
    std::string text =
        fmt::format("{}: {}\n", styled(printable(deck.id), Style::strong, colour), size_text(deck));
    text += spreads_text(audit, colour);
    for (const Cross& cross : audit.crosses) text += cross_text(cross, colour);
    const Comparison& comparison = audit.comparison;
    std::string remarks;
    const auto remark = [&](const std::string& sentences) {
        if (!sentences.empty()) remarks += wrapped(printable(sentences), "  ");
    };
    if (says_why_not || comparison.why_not.empty()) remark(comparison_text(comparison));
    for (const CostLine& line : comparison.lines) {
        remark(fmt::format("The line of {}{}: {}", counted(std::ssize(line.marks), "design"),
                           line.kind.empty() ? "" : " of " + in_quotes(line.kind), line.formula()));
    }
    for (const CheckedOdds& each : audit.odds) {
        remark(fmt::format("{} for {}; it must be {}.", chance_text(each.odds.chance()),
                           draw_text(each.odds.draw), each.must.bounds_text()));
    }
    return remarks.empty() ? text : text + remarks + '\n';
}

std::string by_turn_text(const Odds& odds, bool colour) {
    report::Rows rows{{"turn", "cards seen", "chance"}};
    for (int turn = 1; turn <= odds.draw.turns; ++turn) {
        rows.push_back({std::to_string(turn), std::to_string(odds.draw.seen_by(turn)),
                        chance_text(odds.by_turn[turn - 1])});
    }
    return report::headed_table(rows, "rrr", colour);
}

/// The counts that are likely enough to matter.
std::string by_count_text(const std::vector<double>& chances, bool colour) {
    report::Rows rows{{"cards", "exactly", "at least"}};
    std::vector<double> tails(chances.size() + 1);
    for (std::size_t count = chances.size(); count-- > 0;)
        tails[count] = tails[count + 1] + chances[count];
    bool is_certain = true;
    for (std::size_t count = 0; count < chances.size(); ++count) {
        if (chances[count] >= 5e-5) {
            rows.push_back({std::to_string(count), chance_text(chances[count]),
                            chance_text(is_certain ? 1 : std::min(tails[count], 0.99999))});
        }
        is_certain = is_certain && chances[count] == 0;
    }
    return report::headed_table(rows, "rrr", colour);
}

} // namespace

std::string audit_text(const Audit& audit, bool colour) {
    std::string text;
    // One reason that holds for several decks is given once.
    std::set<std::string> reasons;
    for (const DeckAudit& deck : audit.decks) {
        const bool is_new =
            !deck.comparison.directions.empty() && reasons.insert(deck.comparison.why_not).second;
        text += deck_text(deck, is_new, colour);
    }
    return text + verdict_text(audit) + '\n';
}

std::string odds_text(const Odds& odds, bool colour) {
    const Draw& draw = odds.draw;
    std::vector<std::string> ids;
    for (const Deck* deck : odds.decks) ids.push_back(in_quotes(deck->id));
    std::string text =
        fmt::format("{} for {}.\n\n", styled(chance_text(odds.chance()), Style::strong, colour),
                    printable(draw_text(draw)));
    if (draw.turns > 1) {
        text += by_turn_text(odds, colour);
    } else if (draw.wishes.size() == 1) {
        text += by_count_text(odds.by_count[0], colour);
    }
    std::string facts = fmt::format(
        "Of the {} of {}, {} the {}condition", counted(odds.mix.total(), "card"),
        listed(ids, "and"),
        odds.matching(0) == 0 ? "none meets" : counted(odds.matching(0), "meets", "meet"),
        draw.wishes.size() > 1 ? "first " : "");
    if (draw.wishes.size() > 1) {
        facts += fmt::format(" and {} the second", thousands(odds.matching(1)));
        if (odds.mix.both > 0)
            facts += fmt::format("; {} for both",
                                 counted(odds.mix.both, "of them counts", "of them count"));
    }
    facts += '.';
    for (const auto& [field, cards] : odds.without_number) {
        facts += fmt::format(" {} no number for {}, which makes a comparison with it false.",
                             counted(cards, "card has", "cards have"), field);
    }
    return text + wrapped(printable(facts));
}

} // namespace playproof::audit
