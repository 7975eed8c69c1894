#pragma once

// Exports: files for print shops, virtual tables and cutting machines. Each target is one file in
// targets/ and one line of targets.inc. The help and the manual follow from what it declares.

#include "exports/export_folder.hpp"
#include "exports/target.hpp"
#include "render/png.hpp"

namespace playproof::exports {

struct ExportRequest {
    std::string target;
    std::string language; ///< empty for the game's own
    std::vector<std::string> decks;
    /// As typed, by the name of each of `export_flags`.
    std::map<std::string, std::string> options;
    bool force = false; ///< export in spite of misprints
};

/// One thing to put in a vendor's basket.
struct OrderLine {
    std::string product;
    int pieces = 0;
    std::string what;  ///< a component's id, "rulebook" or "box"
    std::string files; ///< or their folder
    std::string note;
};

/// One export, and all that its target works from.
struct ExportRun {
    /// It will write to a folder named after the target, inside `folder`.
    ExportRun(const Game& game, const ExportRequest& request, const OutputFolder& folder,
              int threads, Diagnostics& diagnostics);

    /// Runs preflight. False if not even `--force` could let the export go on.
    bool check();
    kit::Summary write();

    /// Calls `work` for each index on all cores, with that thread's painter.
    void paint_each(std::size_t count,
                    const std::function<void(std::size_t, render::Painter&)>& work) const;
    /// The entries of each deck.
    std::vector<kit::PrintList> by_deck() const;
    /// The end of a hint: the flags that export all but that one. Empty if it is the only one.
    std::string or_leave_out(const Deck& deck) const;
    /// Names it in a note and in the index. `what` is as an order's.
    void leave_out(const std::string& what, const std::string& message, const Place& place,
                   std::string hint);

    const ExportTarget& target;
    const ExportOptions options;
    layout::Composer composer;
    const kit::Kit kit;
    ExportFolder output;
    kit::PrintList entries; ///< each deck's are together
    int jobs = 1;
    bool is_whole_game = true; ///< and not some of its decks
    bool is_forced = false;
    std::vector<OrderLine> order;
    std::vector<std::string> remarks; ///< sentences for the summary

private:
    void choose_entries(const std::vector<std::string>& decks);
    bool takes_die(const kit::PrintEntry& entry);
    bool takes(const kit::PrintEntry& entry);
    std::string write_order();

    Value::List left_out_;
};

/// Of the entries of a die that is taken whole, the one on each side.
std::vector<const kit::PrintEntry*> sides_of_die(const kit::PrintList& entries);
/// A card without a back gets a blank one.
face::FacePtr side_of(const kit::PrintEntry& entry, layout::Side side);
/// Turned by a quarter, front and back in opposite ways so that both share a top edge.
face::FacePtr on_its_side(const face::FacePtr& face, layout::Side side);
/// The same only if it is wide.
face::FacePtr upright(const face::FacePtr& face, layout::Side side);

} // namespace playproof::exports
