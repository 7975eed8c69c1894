// What the sheets and the cover say about printing and assembling components.

#include "base/text.hpp"
#include "kit/components/sheet_run.hpp"
#include "sheet/label_sheet.hpp"
#include "sheet/poster.hpp"

#include <algorithm>
#include <set>

namespace playproof::kit {
namespace {

void add_standee_steps(std::vector<std::string>& steps, const Kit& kit, const SheetRun& run) {
    std::set<Stand> stands;
    bool any_is_shaped = false;
    for (const PrintEntry& entry : run.entries) {
        stands.insert(entry.deck->stand);
        any_is_shaped |= !entry.deck->shape.is_rectangular();
    }
    steps.push_back(kit.say("Fold each figure at its head and glue it back to back."));
    if (any_is_shaped) steps.push_back(kit.say("Cut along its outline, through both layers."));
    if (stands.contains(Stand::flaps))
        steps.push_back(kit.say("Spread its flaps and glue them on a base."));
    if (stands.contains(Stand::slot))
        steps.push_back(kit.say("Fold and glue each crosspiece, cut the slots and join them."));
    if (stands.contains(Stand::clip))
        steps.push_back(kit.say("Push its tab into a plastic stand."));
}

void add_cutting_steps(std::vector<std::string>& steps, const Kit& kit, const SheetRun& run) {
    if (kit.settings.marks == sheet::MarkStyle::none || run.setup.paper.fits_the_card)
        return steps.push_back(kit.say("Cut to size."));
    bool has_ticks = run.is_of_cards();
    bool has_outlines = false;
    bool has_partings = false;
    for (const sheet::SheetSide& page : run.sheets) {
        for (const sheet::Block& block : page.blocks) {
            const bool is_grid = block.kind == sheet::Block::Kind::grid;
            (is_grid ? has_ticks : has_outlines) = true;
            has_partings |= is_grid && page.blocks.size() > 1;
        }
    }
    if (has_partings) steps.push_back(kit.say("Part the blocks along the dotted lines first."));
    if (has_ticks) steps.push_back(kit.say("Cut from mark to mark."));
    if (!has_outlines) return;
    steps.push_back(run.has_standees ? kit.say("Cut just inside the frames.")
                                     : kit.say("Cut along the outlines."));
}

} // namespace

std::string sides_in_words(const Kit& kit, sheet::Sides sides) {
    if (sides == sheet::Sides::fronts) return kit.say("one-sided");
    if (sides == sheet::Sides::fold) return kit.say("one-sided, to fold");
    return kit.settings.sheet.flip == sheet::Flip::long_edge
               ? kit.say("two-sided, flip on the long edge")
               : kit.say("two-sided, flip on the short edge");
}

std::string labels_in_words(const Kit& kit, const LabelSheet& labels) {
    const std::string size = to_text(labels.label);
    if (!labels.name.empty()) return labels.name;
    return labels.is_sticky ? kit.say("labels of {size}", {{"size", size}})
                            : kit.say("pre-cut pieces of {size}", {{"size", size}});
}

std::string advice_for(const Kit& kit, const SheetRun& run) {
    if (run.labels) {
        const std::string text = kit.say("Use these sheets: {sheets}. Try plain paper first.",
                                         {{"sheets", labels_in_words(kit, *run.labels)}});
        return run.labels->is_sticky ? text + ' ' + kit.say("Print labels on one side only.")
                                     : text;
    }
    if (run.part == ComponentPart::stickers)
        return kit.say("Use label paper, then cut them out and stick them on blank dice.");
    if (run.part == ComponentPart::nets) {
        return kit.say(
            "Instead of stickers. Card stock: cut solid, fold dashed and glue the tabs inside.");
    }
    // Thick card would hide what is printed behind.
    const bool is_two_sided = run.setup.sides == sheet::Sides::duplex;
    std::vector<std::string> steps{run.is_of_cards() || run.has_standees || is_two_sided
                                       ? kit.say("Use card stock.")
                                       : kit.say("Glue to thick card.")};
    if (run.setup.sides == sheet::Sides::fold) {
        if (!run.is_of_cards()) steps.clear();
        steps.push_back(run.is_of_cards()
                            ? kit.say("Fold along the dashed line and glue the halves together.")
                            : kit.say("Fold along the dashed line and glue round thick card."));
    }
    add_cutting_steps(steps, kit, run);
    if (run.has_standees) add_standee_steps(steps, kit, run);
    return join(steps, " ");
}

std::string advice_for_boards(const Kit& kit, const PrintList& boards) {
    bool has_seams = false;
    bool has_folds = false;
    for (const PrintEntry& entry : boards) {
        const Deck& board = *entry.deck;
        const int panels = board.panels_across * board.panels_down;
        has_folds |= panels > 1;
        has_seams |= sheet::poster_page_count({board.size, board.panels_across, board.panels_down},
                                              kit.settings.sheet) > panels;
    }
    std::vector<std::string> steps;
    if (has_seams) {
        steps.push_back(
            kit.say("For a board on several pages, trim each page's top and left edges and glue it "
                    "over its neighbours' strips so that the targets meet."));
    }
    steps.push_back(has_folds ? kit.say("Glue each panel to thick card, cut from mark to mark, and "
                                        "hinge the panels with tape.")
                              : kit.say("Glue to thick card."));
    return join(steps, " ");
}

} // namespace playproof::kit
