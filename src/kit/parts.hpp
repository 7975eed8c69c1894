#pragma once

#include "kit/manifest.hpp"
#include "pdf/document.hpp"

namespace playproof::kit {

/// One PDF of the kit.
struct KitPart {
    std::string name;  ///< of its file, less ".pdf"
    std::string title; ///< for people
    std::vector<pdf::Page> pages;
    std::vector<pdf::Bookmark> bookmarks;
    sheet::Sides sides = sheet::Sides::fronts;
    /// How many cards or tiles it holds.
    int pieces = 0;
    /// For the cover: what to print it on, and what to do then.
    std::string advice;
    /// False for what repeats another part, or is printed only once for each printer.
    bool in_combined = true;

    std::string file_name() const { return name + ".pdf"; }
};

using Parts = std::vector<KitPart>;

/// What `--only` may ask for.
struct PartKind {
    std::string name;
    std::string title; ///< for people
    std::string holds; ///< for the manual
    /// Null for the cover and the components. A part without a name gets this kind's, and its
    /// title.
    Parts (*make)(const Kit&, const PrintList&) = nullptr;
    /// Whether the whole kit has it, given the parts before; null for always. `--only` gets it
    /// regardless.
    bool (*is_usual)(const Kit&, const Parts&) = nullptr;
    std::string files; ///< for the manual, unless it is one PDF with this name
};

/// In the kit's order.
const std::vector<PartKind>& part_kinds();
const PartKind& kind_of(ComponentPart part);
/// The names of those that hold components.
std::vector<std::string> component_kinds();

/// The parts of those kinds that the game has. With no kinds, the whole kit, and last the part
/// that combines it.
Parts make_parts(const Kit& kit, const PrintList& entries, const std::vector<std::string>& kinds);
/// Stages a PDF for each part.
std::vector<WrittenFile> write_parts(const Kit& kit, const Parts& parts, const fs::path& folder,
                                     OutputFiles& files);
/// A page as one face, for a preview.
face::FacePtr face_of(const pdf::Page& page);

/// Sheets of cards, aids, tokens and boards. What is too large for the paper is an error, and so
/// is a deck without a back when backs were asked for.
Parts component_parts(const Kit& kit, const PrintList& entries);
/// The same faults with the game's own `[print]`, as notes, and without making the sheets.
void note_unprintable_components(layout::Composer& composer, Diagnostics& diagnostics);

KitPart cover_part(const Kit& kit, const PrintList& entries, const Parts& parts);
Parts sell_sheet_parts(const Kit& kit, const PrintList& entries);
Parts rulebook_parts(const Kit& kit, const PrintList& entries);
Parts booklet_parts(const Kit& kit, const PrintList& entries);
Parts tuck_box_parts(const Kit& kit, const PrintList& entries);
Parts score_pad_parts(const Kit& kit, const PrintList& entries);
Parts feedback_parts(const Kit& kit, const PrintList& entries);
Parts calibration_parts(const Kit& kit, const PrintList& entries);

/// Sets the rulebooks only to find their faults, leaving those of the cards in them to preflight.
void check_rulebooks(layout::Composer& composer, Diagnostics& diagnostics);
/// The same for those pages of the kit to which the game gives a layout or words of its own.
void check_own_pages(layout::Composer& composer, Diagnostics& diagnostics);

} // namespace playproof::kit
