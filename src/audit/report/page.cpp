#include "audit/report/charts.hpp"
#include "audit/report/report.hpp"
#include "audit/report/sentences.hpp"
#include "audit/wording.hpp"
#include "base/embedded.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof {
EmbeddedFolder audit_style();
}

namespace playproof::audit {
namespace {

constexpr int most_panels_of_a_code = 8;
constexpr std::size_t most_lines_drawn = 12;

std::string_view kicker_of(Code code) {
    static const std::map<Code, std::string_view> kickers{
        {Code::must_fails, "Declared, and fails"},  {Code::odd_spelling, "Spelling"},
        {Code::not_a_number, "Text among numbers"}, {Code::wild_number, "Wild number"},
        {Code::missing_value, "Missing value"},     {Code::same_name, "One name, two designs"},
        {Code::outclassed, "Outclassed"},           {Code::off_curve, "Far from the line"}};
    return kickers.contains(code) ? kickers.at(code) : std::string_view(name_of(code));
}

/// The first few of each code get a panel with pictures, and the others a line in a list.
struct SortedFindings {
    std::vector<const Diagnostic*> shown, listed, accepted;
};

SortedFindings sort_findings(const Audit& audit) {
    SortedFindings sorted;
    std::map<Code, int> seen;
    for (const Diagnostic& finding : audit.findings.all()) {
        if (finding.is_accepted) {
            sorted.accepted.push_back(&finding);
        } else {
            (++seen[finding.code] <= most_panels_of_a_code ? sorted.shown : sorted.listed)
                .push_back(&finding);
        }
    }
    std::ranges::stable_sort(sorted.shown, std::greater(), &Diagnostic::severity);
    return sorted;
}

std::vector<PicturedCard> cards_named_by(const Game& game, const Diagnostic& finding) {
    const Deck* deck = game.deck(finding.details["deck"].to_text());
    std::vector<PicturedCard> cards;
    for (const char* key : {"card", "other"}) {
        const Card* card = deck ? deck->card(finding.details[key].to_text()) : nullptr;
        if (card) cards.push_back({deck, card});
    }
    return cards;
}

/// Without the folders on the way, since the page goes to playtesters with the kit.
std::string short_place(const Place& place) {
    if (!place.source) return {};
    std::string whole = place.to_text();
    const fs::path& path = place.source->path();
    if (whole.starts_with(path.string()))
        whole.replace(0, path.string().size(), path.filename().string());
    return whole;
}

std::string capitalised(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

/// A message that starts with a card's name or a word of its text keeps that as it was written.
std::string as_heading(const std::string& message) {
    return message.starts_with("the ") || message.starts_with("two ") ? capitalised(message)
                                                                      : message;
}

std::string as_sentence(const std::string& text) {
    return capitalised(text.empty() || text.ends_with('?') ? text : text + '.');
}

class AuditPage {
public:
    AuditPage(const Audit& audit, const Pictures& pictures) : audit_(audit), pictures_(pictures) {}

    std::string html() const {
        const Game& game = *audit_.game;
        Html links;
        Html sections;
        const auto add = [&](const std::string& id, const std::string& title, const Html& content) {
            if (content.empty()) return;
            links += tag("a", title, {{"href", '#' + id}});
            sections += tag("section", tag("h2", title) + content, {{"id", id}});
        };
        add("findings", "Worth a look", findings_html());
        for (std::size_t at = 0; at < audit_.decks.size(); ++at) {
            add(fmt::format("deck-{}", at + 1), brief(audit_.decks[at].deck().name),
                deck_html(audit_.decks[at]));
        }
        const Html heading =
            tag("p.kicker", "Audit of the cards") +
            tag("h1", game.name + (game.version.empty() ? "" : ' ' + game.version)) +
            tag("p", verdict_text(audit_) + " The charts count every copy." + selection_sentence());
        return Html::page(game.name + ": audit",
                          tag("header", heading + tag("nav", links)) + sections,
                          audit_style().front().bytes)
            .markup();
    }

private:
    std::string selection_sentence() const {
        const Selection& selection = audit_.game->selection;
        std::vector<std::string> parts;
        for (const std::string& variant : selection.variants) parts.push_back("variant " + variant);
        for (const auto& [name, value] : selection.settings)
            parts.push_back(name + " = " + value.to_toml());
        return parts.empty() ? ""
                             : fmt::format(" The game was read with {}.", listed(parts, "and"));
    }

    Html picture_of(const Card& card) const {
        const auto found = pictures_.find(&card);
        return found == pictures_.end() ? Html() : report::png_image(found->second, title_of(card));
    }

    Html finding_panel(const Diagnostic& finding) const {
        Html hand;
        for (const PicturedCard& each : cards_named_by(*audit_.game, finding))
            hand += picture_of(*each.card);
        const std::string assumed = finding.details["assumed"].to_text();
        const Html words = tag("p.kicker", kicker_of(finding.code)) +
                           tag("h3", as_heading(finding.message)) +
                           tag("p", as_sentence(finding.hint)) +
                           (assumed.empty() ? Html() : tag("p", as_sentence(assumed))) +
                           tag("p", tag("code", short_place(finding.place)) + " " +
                                        tag("small", name_of(finding.code)));
        return tag(finding.severity == Severity::error ? "div.panel.conclusion.slip.concern"
                                                       : "div.panel.conclusion.slip",
                   tag("div", words) + (hand.empty() ? hand : tag("div.hand", hand)));
    }

    static Html finding_list(const std::string& title,
                             const std::vector<const Diagnostic*>& findings) {
        Html items;
        for (const Diagnostic* finding : findings) {
            const std::string reason = finding->details["accepted"].to_text();
            items +=
                tag("li", Html(finding->message + ' ') + tag("code", short_place(finding->place)) +
                              (reason.empty() ? Html() : tag("small", ' ' + reason)));
        }
        return items.empty() ? items
                             : tag("details.panel", tag("summary", title) + tag("ul", items));
    }

    Html findings_html() const {
        const SortedFindings sorted = sort_findings(audit_);
        Html all;
        for (const Diagnostic* finding : sorted.shown) all += finding_panel(*finding);
        return report::panels(all) +
               finding_list(thousands(std::ssize(sorted.listed)) + " more", sorted.listed) +
               finding_list(thousands(std::ssize(sorted.accepted)) + " accepted in the game file",
                            sorted.accepted);
    }

    static Html spreads_html(const DeckAudit& audit) {
        const int total = audit.deck().total();
        Html charts;
        std::vector<std::vector<Html>> others{{"Field", "Cards", "Holds"}};
        for (const Spread& spread : audit.spreads) {
            const std::string blank =
                spread.filled < total
                    ? fmt::format("; blank on {}", counted(total - spread.filled, "card"))
                    : "";
            if (spread.buckets.empty() || spread.distinct == 1) {
                others.push_back({brief(spread.column->label), thousands(spread.filled),
                                  spread.buckets.empty() ? summary_text(spread)
                                                         : "always " + spread.buckets[0].label});
            } else {
                charts += report::panel(brief(spread.column->label),
                                        tag("small", as_sentence(summary_text(spread) + blank)) +
                                            spread_chart(spread, total));
            }
        }
        charts +=
            report::panel(charts.empty() ? "Fields" : "Other fields", report::html_table(others));
        return tag("div.panels.spreads", charts);
    }

    static Html comparison_html(const Comparison& comparison) {
        Html lines;
        for (std::size_t at = 0; at < std::min(comparison.lines.size(), most_lines_drawn); ++at) {
            const CostLine& line = comparison.lines[at];
            lines += report::panel(
                "Cost against numbers" + (line.kind.empty() ? "" : ": " + brief(line.kind)),
                tag("small",
                    fmt::format("{}, from {}. A card outside the band is far from the line, unless "
                                "it is above it and has an ability to pay for.",
                                line.formula(), counted(std::ssize(line.marks), "design"))) +
                    line_chart(line));
        }
        const std::string sentences = comparison_text(comparison);
        return report::panels(lines) + (sentences.empty() ? Html() : tag("p.method", sentences));
    }

    Html gallery_html(const Deck& deck) const {
        Html figures;
        std::int64_t shown = 0;
        for (const Card& card : deck.cards) {
            if (!pictures_.contains(&card)) continue;
            figures +=
                tag("figure", picture_of(card) +
                                  tag("figcaption", tag("span", title_of(card)) +
                                                        tag("b", "×" + thousands(card.count))));
            ++shown;
        }
        if (shown == 0) return {};
        const std::string part =
            fmt::format("{} of {}", thousands(shown), counted(std::ssize(deck.cards), "design"));
        return report::panel("The cards",
                             (shown < std::ssize(deck.cards) ? tag("small", part) : Html()) +
                                 tag("div.gallery", figures));
    }

    Html deck_html(const DeckAudit& audit) const {
        Html crosses;
        for (const Cross& cross : audit.crosses) {
            crosses += report::panel(
                fmt::format("{} by {}", brief(cross.columns->label), brief(cross.rows->label)),
                cross_chart(cross));
        }
        Html odds;
        for (const CheckedOdds& each : audit.odds) {
            odds += report::panel(
                capitalised(draw_text(each.odds.draw)),
                tag("small", fmt::format("The chance must be {}.", each.must.bounds_text())) +
                    odds_chart(each));
        }
        const std::vector<std::string>& provisional = audit.deck().provisional;
        const std::string caveat =
            provisional.empty() ? "" : fmt::format(" Provisional: {}.", listed(provisional, "and"));
        return tag("p", size_text(audit.deck()) + '.' + caveat) + spreads_html(audit) + crosses +
               report::panels(odds) + comparison_html(audit.comparison) +
               gallery_html(audit.deck());
    }

    const Audit& audit_;
    const Pictures& pictures_;
};

} // namespace

std::vector<PicturedCard> cards_to_picture(const Audit& audit, std::size_t most) {
    std::vector<PicturedCard> cards;
    std::set<const Card*> taken;
    const auto take = [&](const PicturedCard& each) {
        if (cards.size() < most && taken.insert(each.card).second) cards.push_back(each);
    };
    for (const Diagnostic* finding : sort_findings(audit).shown) {
        std::ranges::for_each(cards_named_by(*audit.game, *finding), take);
    }
    for (std::size_t at = 0; at < most && cards.size() < most; ++at) {
        for (const DeckAudit& each : audit.decks) {
            if (at < each.deck().cards.size()) take({&each.deck(), &each.deck().cards[at]});
        }
    }
    return cards;
}

std::string audit_html(const Audit& audit, const Pictures& pictures) {
    return AuditPage(audit, pictures).html();
}

} // namespace playproof::audit
