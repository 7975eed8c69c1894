#include "kit/components/sheet_run.hpp"

#include "kit/components/standee.hpp"
#include "sheet/label_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace playproof::kit {
namespace {

using sheet::Sides;

bool has_panels(const Deck& deck) { return deck.panels_across * deck.panels_down > 1; }

const LabelSheet* labels_of(const Deck& deck, const Settings& settings) {
    if (deck.labels) return deck.labels.get();
    const bool suits = settings.labels && !deck.is_standee() && !has_panels(deck) &&
                       sheet::fills_label(deck.size, *settings.labels);
    return suits ? settings.labels.get() : nullptr;
}

std::string deck_in_words(const Deck& deck) {
    return fmt::format("{} \"{}\"", kind_name(deck.kind), deck.id);
}

class RunPlanner {
public:
    RunPlanner(const Kit& kit, ComponentPart part, PrintList& large_boards)
        : kit_(kit), part_(part), large_boards_(large_boards) {}

    std::vector<SheetRun> plan(const PrintList& entries) {
        std::set<Sides> with_backs;
        for (const PrintEntry& entry : entries) {
            if (entry.back && shares_plain_paper(entry)) with_backs.insert(asked_sides(entry));
        }
        for (const PrintEntry& entry : entries) {
            const Sides sides = asked_sides(entry);
            // What has no back goes along with what has, but is not refused for the fold's sake.
            const bool goes_along = with_backs.contains(sides) && fits_with(sides, entry);
            add(entry, entry.back || goes_along || labels_for(entry) ? sides : Sides::fronts);
        }
        for (SheetRun& run : runs_) {
            if (!run.labels) keep_what_fits(run);
        }
        std::erase_if(runs_, [](const SheetRun& run) { return run.entries.empty(); });
        return std::move(runs_);
    }

private:
    Sides asked_sides(const PrintEntry& entry) const {
        if (entry.deck->is_standee()) return Sides::fronts;
        return sides_of(*entry.deck, kit_.settings).value_or(Sides::duplex);
    }

    const LabelSheet* labels_for(const PrintEntry& entry) const {
        return part_ == ComponentPart::nets ? nullptr : labels_of(*entry.deck, kit_.settings);
    }

    bool fits_with(Sides sides, const PrintEntry& entry) const {
        sheet::PageSetup setup = kit_.settings.sheet;
        setup.sides = sides;
        const bool may_not_fit = sides == Sides::fold || part_ == ComponentPart::boards;
        return !may_not_fit || (setup.paper.fits_the_card && part_ != ComponentPart::boards) ||
               sheet::fits_on_paper(entry.front->size, setup);
    }

    /// The backs of standees, labels and large boards ask nothing of the other sheets.
    bool shares_plain_paper(const PrintEntry& entry) const {
        if (entry.deck->is_standee() || has_panels(*entry.deck) || labels_for(entry)) return false;
        return part_ != ComponentPart::boards || fits_with(asked_sides(entry), entry);
    }

    SheetRun& run_for(Sides sides, const LabelSheet* labels, bool has_standees) {
        for (SheetRun& run : runs_) {
            const bool same_sheets =
                run.labels && labels ? run.labels->is_same_as(*labels) : run.labels == labels;
            if (same_sheets && run.setup.sides == sides && run.has_standees == has_standees)
                return run;
        }
        SheetRun run{part_, kit_.settings.sheet, labels, has_standees};
        run.setup.sides = sides;
        if (labels || !run.is_of_cards()) {
            run.setup.paper.fits_the_card = false;
            run.setup.gap = kit_.settings.tile_gap;
            run.setup.bleed = kit_.settings.tile_bleed;
        }
        if (labels) run.setup.paper = labels->paper;
        // These are cut out one by one, and need room for the scissors.
        if (part_ == ComponentPart::nets || has_standees)
            run.setup.gap = std::max(run.setup.gap, 4_mm);
        return runs_.emplace_back(std::move(run));
    }

    void add(const PrintEntry& entry, Sides sides) {
        const Deck& deck = *entry.deck;
        if (has_panels(deck)) return large_boards_.push_back(entry);
        const LabelSheet* labels = labels_for(entry);
        // No sheet of labels is fed twice, or folded, for a piece that has no back.
        if (labels && std::ranges::none_of(deck.cards, [](auto& card) { return !!card.back; }))
            sides = Sides::fronts;
        if (labels && !suits_labels(deck, *labels, sides)) return;
        if (labels && labels->is_sticky && sides == Sides::fold) sides = Sides::duplex;
        SheetRun& run = run_for(sides, labels, deck.is_standee());
        run.pieces += entry.count;
        if (!deck.is_standee()) return run.entries.push_back(entry);
        std::ranges::move(standee_pieces(kit_, entry), std::back_inserter(run.entries));
    }

    bool suits_labels(const Deck& deck, const LabelSheet& labels, Sides sides) {
        const bool fits = sheet::fits_on_label(deck.size, labels);
        const bool is_folded = sides == Sides::fold && !labels.is_sticky;
        if (!reported_.insert(&deck).second) return fits && !is_folded;
        const auto report = [&](Severity severity, const std::string& message, std::string hint) {
            kit_.diagnostics
                .add({severity, Code::template_misfit, deck_in_words(deck) + message,
                      labels.place.source ? labels.place : deck.place, std::move(hint)})
                .details.set("deck", deck.id);
        };
        const std::string sizes =
            fmt::format(" is {}, and its labels are {}", to_text(deck.size), to_text(labels.label));
        if (!fits) {
            report(Severity::error, sizes,
                   "nothing is ever scaled: give it the labels' size, or choose larger labels");
        } else if (is_folded) {
            report(
                Severity::error, " is on pre-cut sheets, which cannot be folded",
                R"(print it with sides = "duplex" or "fronts"; or, if they are stickers, write sticky = true in the template)");
        } else if (!sheet::fills_label(deck.size, labels)) {
            report(Severity::note, sizes + ", so it is printed in the middle of each",
                   "to fill them, give it their size");
        }
        return fits && !is_folded;
    }

    /// Blocks of tiles run up to the margin on all sides, where grids of cards leave room.
    static void widen_margin_for_footer(SheetRun& run) {
        sheet::PageSetup wider = run.setup;
        wider.margin = std::max(wider.margin, 9_mm);
        const auto loses_its_place = [&](const PrintEntry& entry) {
            const Size size = entry.front->size;
            return sheet::fits_on_paper(size, run.setup) && !sheet::fits_on_paper(size, wider);
        };
        if (std::ranges::none_of(run.entries, loses_its_place)) run.setup = wider;
    }

    /// An aid as large as the paper is printed without margins.
    static bool make_room_for(Size size, SheetRun& run) {
        if (run.setup.paper.fits_the_card || sheet::fits_on_paper(size, run.setup)) return true;
        sheet::PageSetup borderless = run.setup;
        borderless.margin = {};
        if (run.part != ComponentPart::aids || !sheet::fits_on_paper(size, borderless))
            return false;
        run.setup = borderless;
        return true;
    }

    void keep_what_fits(SheetRun& run) {
        if (!run.is_of_cards()) widen_margin_for_footer(run);
        std::set<const Card*> lost;
        for (const PrintEntry& entry : run.entries) {
            if (make_room_for(entry.front->size, run)) continue;
            lost.insert(entry.card);
            if (part_ == ComponentPart::boards && !run.has_standees) {
                large_boards_.push_back(entry);
            } else if (reported_.insert(entry.deck).second) {
                report_too_large(kit_, entry, run.setup);
            }
        }
        std::erase_if(run.entries, [&](auto& entry) { return lost.contains(entry.card); });
        for (const Card* card : lost) run.pieces -= card->count;
    }

    const Kit& kit_;
    ComponentPart part_;
    PrintList& large_boards_;
    std::vector<SheetRun> runs_;
    std::set<const Deck*> reported_;
};

} // namespace

std::vector<SheetRun> plan_runs(const Kit& kit, ComponentPart part, const PrintList& entries,
                                PrintList& large_boards) {
    PrintList members;
    std::ranges::copy_if(entries, std::back_inserter(members),
                         [&](const PrintEntry& entry) { return entry.part == part; });
    return RunPlanner(kit, part, large_boards).plan(members);
}

void check_template_is_used(const Kit& kit, const PrintList& entries) {
    const LabelSheet* labels = kit.settings.labels.get();
    const auto uses_it = [&](const Deck& deck) { return labels_of(deck, kit.settings) == labels; };
    if (!labels) return;
    if (std::ranges::any_of(kit.game.decks, uses_it)) {
        const bool is_flag = !labels->place.source;
        if (!is_flag || entries.empty() ||
            std::ranges::any_of(entries, [&](auto& entry) { return uses_it(*entry.deck); }))
            return;
        kit.diagnostics.note(Code::template_misfit,
                             fmt::format("nothing in this print is {}, as the template's labels "
                                         "are, so it is all laid out for plain paper",
                                         to_text(labels->label)),
                             {}, "to print a smaller component on them, write the template in it");
        return;
    }
    kit.diagnostics.error(
        Code::template_misfit,
        fmt::format("the template's labels are {}, and no component without a template of its own "
                    "is of that size",
                    to_text(labels->label)),
        labels->place,
        "give a component that size; or write the template in a smaller one, which is then printed "
        "in the middle of each label");
}

void report_too_large(const Kit& kit, const PrintEntry& entry, const sheet::PageSetup& setup) {
    const Deck& deck = *entry.deck;
    const Size room = sheet::rooms(setup).front();
    const std::string size = to_text(entry.front->size);
    Diagnostic& finding = kit.diagnostics.error(
        Code::card_too_large,
        fmt::format("{} is {}{}, which is larger than the paper: {}{} has room for {} inside its "
                    "margins",
                    deck_in_words(deck), size, deck.is_standee() ? " when it lies flat" : "",
                    setup.sides == Sides::fold ? "folded " : "", setup.paper.name,
                    to_text(Size{std::max(room.width, {}), std::max(room.height, {})})),
        deck.size_place.source ? deck.size_place : deck.place,
        "nothing is ever scaled: choose a larger --paper or a smaller --margin, or make it a "
        "[[board]], which is tiled over pages");
    finding.details.set("deck", deck.id);
    if (deck.is_standee()) {
        finding.hint = "its strip holds the figure twice, and its stand: choose a smaller size or "
                       "base, or a larger --paper";
    } else if (entry.part == ComponentPart::nets) {
        finding.message = fmt::format("the net of \"{}\" is {}, which does not fit on {}", deck.id,
                                      size, setup.paper.name);
        finding.place = deck.dice.net_place.source ? deck.dice.net_place : deck.place;
        finding.hint =
            "give the die a shorter edge, such as net = \"16mm\", or choose a larger --paper";
    }
}

void lay_out(SheetRun& run) {
    std::vector<sheet::Piece> pieces;
    for (std::size_t index = 0; index < run.entries.size(); ++index) {
        const PrintEntry& entry = run.entries[index];
        run.entry_of.insert(run.entry_of.end(), entry.count, index);
        pieces.insert(pieces.end(), entry.count,
                      {entry.front->size, entry.front->shape, entry.back != nullptr,
                       run.part == ComponentPart::nets || run.has_standees});
    }
    if (run.labels) {
        run.sheets = sheet::impose_labels(pieces, *run.labels, run.setup);
        if (run.labels->is_sticky) run.setup.sides = Sides::fronts;
    } else if (run.is_of_cards()) {
        run.sheets = sheet::impose_cards(pieces, run.setup);
    } else {
        run.sheets = sheet::impose_blocks(pieces, run.setup);
    }
}

} // namespace playproof::kit
