#pragma once

#include "kit/parts.hpp"

namespace playproof::kit {

/// Components of one part that share sheets, since they go through the printer in the same way.
struct SheetRun {
    ComponentPart part = ComponentPart::cards;
    sheet::PageSetup setup;
    const LabelSheet* labels = nullptr;
    bool has_standees = false;
    PrintList entries; ///< of a standee, its strip and its base
    int pieces = 0;    ///< as the game counts them

    // Once it is laid out.
    std::vector<sheet::SheetSide> sheets;
    std::vector<std::size_t> entry_of; ///< for each piece on them

    /// Cards are cut by the sheet; all else is cut by the block, or one by one.
    bool is_of_cards() const { return part == ComponentPart::cards || part == ComponentPart::aids; }
};

/// Sorts the entries of one part into runs. What suits neither its paper nor its labels is reported
/// and left out, but a board that needs pages of its own goes to `large_boards`.
std::vector<SheetRun> plan_runs(const Kit& kit, ComponentPart part, const PrintList& entries,
                                PrintList& large_boards);
/// Reports a template for the whole print that suits nothing.
void check_template_is_used(const Kit& kit, const PrintList& entries);
void report_too_large(const Kit& kit, const PrintEntry& entry, const sheet::PageSetup& setup);

void lay_out(SheetRun& run);

/// Draws the runs' sheets at the end of the part, which has `page_count` pages of them in all.
void add_sheet_pages(const Kit& kit, std::span<const SheetRun> runs, std::size_t page_count,
                     KitPart& part);

face::Path path_of(const std::vector<sheet::Segment>& lines);

/// One side of a board that folds or is larger than the paper, over several pages. None if the
/// paper is too small for that.
std::vector<pdf::Page> board_pages(const Kit& kit, const Deck& board, const face::FacePtr& face,
                                   const std::string& name);
void note_text_on_folds(const Kit& kit, const PrintEntry& entry);

/// What to print a run on, and what to do then.
std::string advice_for(const Kit& kit, const SheetRun& run);
/// The same for a board on several pages.
std::string advice_for_boards(const Kit& kit, const PrintList& boards);
/// "two-sided, flip on the long edge", in the kit's language.
std::string sides_in_words(const Kit& kit, sheet::Sides sides);
/// "Avery 5371", or their size and paper.
std::string labels_in_words(const Kit& kit, const LabelSheet& labels);

} // namespace playproof::kit
