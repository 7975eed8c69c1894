#pragma once

#include "exports/export_folder.hpp"
#include "render/png.hpp"

#include <span>

namespace playproof::exports {

/// What the command line may ask. Each target names those that it takes.
struct ExportOptions {
    std::optional<double> dpi;
    std::optional<Length> bleed;
    std::optional<Length> corners; ///< their radius
    std::optional<fs::path> profile;
    std::string base_url;
};

/// All that a target works from.
struct ExportRun {
    const kit::Kit& kit;
    kit::PrintList entries; ///< each deck's are together
    const ExportOptions& options;
    ExportFolder& output;
    int jobs = 1;

    /// Calls `work` for each index on all cores, with that thread's painter.
    void paint_each(std::size_t count,
                    const std::function<void(std::size_t, render::Painter&)>& work) const;
    /// The entries of each deck.
    std::vector<kit::PrintList> by_deck() const;
};

/// A card size that a vendor makes, upright.
struct Product {
    std::string_view preset;
    int width = 0, height = 0; ///< in pixels at 300 dpi with the bleed, if it takes pictures
};

struct ExportTarget {
    std::string_view name;
    std::string_view about;
    void (*write)(const ExportRun& run) = nullptr;
    std::vector<std::string> flags;
    /// False for one that makes only cards, and no tokens or boards.
    bool takes_tiles = true;
    /// Empty if it takes any size.
    std::span<const Product> products;
    Length bleed = face::full_bleed; ///< what preflight demands
    Length safe = face::safe_margin;
    std::string_view next_step;
};

const std::vector<ExportTarget>& targets();

/// The product of this size, either way up, or null.
const Product* product_for(std::span<const Product> products, Size size);
/// Refuses each deck of a size that the target does not make, and warns of missing backs.
void check_products(const ExportTarget& target, const ExportRun& run);

/// The card's back, or else a blank one.
face::FacePtr back_or_blank(const kit::PrintEntry& entry);
/// A wide face turned upright, front and back in opposite ways so that both share a top edge.
face::FacePtr upright(const face::FacePtr& face, layout::Side side);

ExportTarget png_target();
ExportTarget svg_target();
ExportTarget gamecrafter_target();
ExportTarget makeplayingcards_target();
ExportTarget drivethrucards_target();
ExportTarget press_target();
ExportTarget tts_target();
ExportTarget screentop_target();
ExportTarget cutter_target();

} // namespace playproof::exports
