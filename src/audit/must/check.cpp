#include "audit/cell_findings.hpp"
#include "audit/must/must.hpp"
#include "audit/wording.hpp"
#include "base/name_index.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <unordered_map>

namespace playproof::audit {
namespace {

/// "from 1 to 5", "at least 1" or "at most 5".
std::string range_text(std::optional<double> min, std::optional<double> max, double scale,
                       std::string_view unit) {
    const auto text = [&](double bound) { return fmt::format("{:.10g}{}", bound * scale, unit); };
    if (min && max) return fmt::format("from {} to {}", text(*min), text(*max));
    return min ? "at least " + text(*min) : "at most " + text(*max);
}

/// What is checked one at a time: the items of a list, the values of a table, or the value itself.
Value::List parts_of(const Value& value) {
    if (value.is_list()) return value.list();
    Value::List parts;
    if (value.is_map()) {
        for (const Value::Entry& entry : value.map()) parts.push_back(entry.value);
    } else if (!value.is_nothing()) {
        parts.push_back(value);
    }
    return parts;
}

class MustChecker {
public:
    MustChecker(const Deck& deck, Conditions& conditions, Diagnostics& diagnostics)
        : deck_(deck), conditions_(conditions), diagnostics_(diagnostics),
          findings_(deck, Severity::error, diagnostics) {}

    CheckedMusts check(const Musts& musts) {
        for (const auto& entry : musts.fields) {
            const auto& [name, must] = entry;
            if (must.choices) check_choices(name, must);
            if (must.min || must.max) check_range(name, must);
            if (must.unique == true) check_unique(name, must);
            attempt(diagnostics_, [&] { check_presence(entry.first, entry.second); });
        }
        for (const Condition& condition : musts.every)
            attempt(diagnostics_, [&] { check_every(condition); });
        findings_.finish();
        for (const OddsMust& must : musts.odds) attempt(diagnostics_, [&] { check_odds(must); });
        return std::move(checked_);
    }

private:
    Diagnostic& fail(const Card& card, const std::string& field, std::string message,
                     std::string hint, const Place& declared) {
        Diagnostic& finding =
            findings_.add(Code::must_fails, card, field, std::move(message), std::move(hint));
        finding.notes.push_back("declared at " + declared.to_text());
        finding.details.set("declared", declared.to_text());
        return finding;
    }

    void check_choices(const std::string& name, const FieldMust& must) {
        std::vector<std::string> texts;
        for (const Value& choice : *must.choices) texts.push_back(choice.to_text());
        const NameIndex choices(std::move(texts));
        for (const Card& card : deck_.cards) {
            for (const Value& part : parts_of(value_in(card, name))) {
                const std::string text = part.to_text();
                if (choices.has(text)) continue;
                checked_.failed.insert(card.field(name));
                fail(card, name,
                     fmt::format("the {} of {} is {}, which is not among its choices", name,
                                 title_of(card), in_quotes(text)),
                     suggest(text, choices.candidates(text)), must.place);
            }
        }
    }

    void check_range(const std::string& name, const FieldMust& must) {
        for (const Card& card : deck_.cards) {
            for (const Value& part : parts_of(value_in(card, name))) {
                if (part.is_number() && part.number() >= must.min.value_or(part.number()) &&
                    part.number() <= must.max.value_or(part.number())) {
                    continue;
                }
                checked_.failed.insert(card.field(name));
                fail(card, name,
                     fmt::format("the {} of {} is {}, but must be {}{}", name, title_of(card),
                                 brief(part.to_toml()), part.is_number() ? "" : "a number, ",
                                 range_text(must.min, must.max, 1, "")),
                     part.is_number() ? "correct the card, or widen the range"
                                      : "write a number here",
                     must.place);
            }
        }
    }

    void check_unique(const std::string& name, const FieldMust& must) {
        std::unordered_map<std::string, const Card*> firsts;
        for (const Card& card : deck_.cards) {
            const Value value = value_in(card, name);
            if (value.is_nothing()) continue;
            const Card& first =
                *firsts.try_emplace(lower(trim(value.to_text())), &card).first->second;
            // The sets that `each` makes are one design.
            if (first.design == card.design) continue;
            fail(card, name,
                 fmt::format("the {} {} is used twice, but must be unique", name,
                             in_quotes(value.to_text())),
                 "change one of them; for more copies of one card, raise its count", must.place)
                .notes.push_back("first used at " + first.place.to_text());
        }
    }

    void check_presence(const std::string& name, const FieldMust& must) {
        if (must.present != true && !must.present_if) return;
        for (const Card& card : deck_.cards) {
            if (!value_in(card, name).is_nothing()) continue;
            if (must.present_if && !conditions_.holds(*must.present_if, card)) continue;
            fail(card, name,
                 fmt::format("{} has no {}, which every card {}must have", title_of(card), name,
                             must.present_if ? "with " + brief(must.present_if->text) + ' ' : ""),
                 "fill it in", must.place);
        }
    }

    void check_every(const Condition& condition) {
        for (const Card& card : deck_.cards) {
            if (conditions_.holds(condition, card)) continue;
            std::vector<std::string> values;
            std::string hint = "correct the card, or the condition";
            for (const std::string& name : condition.fields) {
                const Value value = value_in(card, name);
                values.push_back(value.is_nothing() ? "no " + name
                                                    : name + ' ' + brief(value.to_toml()));
                if (value.is_nothing() && condition.numbers.contains(name)) {
                    hint =
                        fmt::format("if a card may have no {0}, start with: not {0} or ...", name);
                }
            }
            fail(card, condition.first_field,
                 fmt::format("{} does not meet {}{}", title_of(card), in_quotes(condition.text),
                             values.empty() ? "" : ": it has " + listed(values, "and")),
                 std::move(hint), condition.place);
        }
    }

    void check_odds(const OddsMust& must) {
        const Draw& draw = must.draw;
        const int seen = draw.seen_by(draw.turns);
        const auto fail_odds = [&](std::string message, std::string hint) -> Value& {
            return diagnostics_
                .error(Code::must_fails, std::move(message), draw.place, std::move(hint))
                .details.set("deck", deck_.id);
        };
        if (seen > deck_.total()) {
            fail_odds(fmt::format("\"{}\" has {}, too few to draw {}", deck_.id,
                                  counted(deck_.total(), "card"), seen),
                      "add cards, or draw fewer");
            return;
        }
        checked_.odds.push_back({must, work_out_odds(draw, {&deck_}, conditions_)});
        const Odds& odds = checked_.odds.back().odds;
        if (must.allows(odds.chance())) return;
        std::vector<std::string> counts;
        for (std::size_t wish = 0; wish < draw.wishes.size(); ++wish) {
            counts.push_back(thousands(odds.matching(wish)));
        }
        fail_odds(fmt::format("the chance of {} in {} drawn is {}, but must be {}",
                              draw.wishes_text(), seen, chance_text(odds.chance()),
                              must.bounds_text()),
                  fmt::format("\"{}\" has {} of them among {}; change the counts, or the bounds",
                              deck_.id, listed(counts, "and"), counted(deck_.total(), "card")))
            .set("chance", odds.chance());
    }

    const Deck& deck_;
    Conditions& conditions_;
    Diagnostics& diagnostics_;
    CellFindings findings_;
    CheckedMusts checked_;
};

} // namespace

bool OddsMust::allows(double chance) const {
    // A chance that equals its bound must pass, whichever way the last digit was rounded. Only a
    // bound of 0 or 1 needs no allowance, since those chances are exact.
    constexpr double rounding = 1e-12;
    return (!min || chance >= (*min == 1 ? 1 : *min * (1 - rounding))) &&
           (!max || chance <= *max * (1 + rounding));
}

std::string OddsMust::bounds_text() const { return range_text(min, max, 100, "%"); }

CheckedMusts check_musts(const Deck& deck, const Musts& musts, Conditions& conditions,
                         Diagnostics& diagnostics) {
    // A variant may leave a whole deck out of the game.
    if (deck.cards.empty()) return {};
    return MustChecker(deck, conditions, diagnostics).check(musts);
}

} // namespace playproof::audit
