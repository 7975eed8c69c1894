#include "exports/gamecrafter/packaging.hpp"

#include "base/text.hpp"
#include "exports/extras.hpp"
#include "exports/face_files.hpp"
#include "exports/gamecrafter/box_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::exports {
namespace {

constexpr Length card_thickness = 0.013_in;
constexpr Length board_thickness = 0.065_in;
constexpr Length page_thickness = 0.003_in;
constexpr std::size_t most_booklet_pages = 40;

/// Things of one size, as they go into a box.
struct Stack {
    Size size;
    Length thickness; ///< of one
    int count = 0;
    bool is_paper = false; ///< as all that a tuck box holds must be
};

Stack stack_of(const kit::PrintList& entries) {
    const Product& product = *product_for(gamecrafter_components(), entries.front());
    Stack stack{standing(product.trim()), board_thickness, kit::copies_in(entries)};
    if (product.stock == Stock::dice)
        return {stack.size, stack.size.width, entries.front().deck->pieces()};
    if (product.stock == Stock::cards || product.stock == Stock::mat)
        return {stack.size, card_thickness, stack.count, product.stock == Stock::cards};
    // The larger boards fold to panels of at most 10 inches.
    for (Length* side : {&stack.size.width, &stack.size.height}) {
        const double panels = std::ceil(side->in() / 10.01);
        *side = *side / panels;
        stack.thickness = stack.thickness * panels;
    }
    return stack;
}

int side_by_side(Size piece, Size room) {
    const auto fitted = [&](Size laid) {
        return static_cast<int>((room.width + 0.01_mm) / laid.width) *
               static_cast<int>((room.height + 0.01_mm) / laid.height);
    };
    return std::max(fitted(piece), fitted(piece.turned()));
}

/// Each stack gets layers of its own, which errs towards a larger box.
bool holds_all(const BoxProduct& box, const std::vector<Stack>& stacks) {
    const bool is_tuck_box = box.cards > 0;
    Length height;
    for (const Stack& stack : stacks) {
        const int in_a_layer = side_by_side(stack.size, box.inside);
        if (in_a_layer == 0 || (is_tuck_box && !stack.is_paper)) return false;
        const int layers = is_tuck_box ? stack.count : (stack.count + in_a_layer - 1) / in_a_layer;
        height += stack.thickness * layers;
    }
    return height <= (is_tuck_box ? card_thickness * box.cards : box.depth) + 0.01_mm;
}

struct Booklet {
    const Product* product = nullptr;
    std::vector<face::FacePtr> pages; ///< with blank ones up to a whole number of sheets
    Diagnostics found;

    int errors() const { return found.count(Severity::error); }
};

/// The rulebook at each size that is asked about, set once.
class Booklets {
public:
    explicit Booklets(ExportRun& run) : run_(run) {}

    /// Null if none fits, or the rulebook is too long for it.
    const Booklet* largest_within(Size room) {
        const Product* largest = nullptr;
        for (const Product& product : gamecrafter_booklets()) {
            if (side_by_side(product.trim(), room) > 0) largest = &product;
        }
        if (!largest) return nullptr;
        Booklet& booklet = made_[largest];
        if (!booklet.product) set(booklet, *largest);
        return booklet.pages.size() <= most_booklet_pages ? &booklet : nullptr;
    }

private:
    void set(Booklet& booklet, const Product& product) {
        booklet.product = &product;
        booklet.found = make_aside(run_, [&](const kit::Kit& kit) {
            booklet.pages = kit::rulebook_faces(kit, product.trim());
        });
        booklet.pages.resize((booklet.pages.size() + 3) / 4 * 4,
                             std::make_shared<const face::Face>(face::Face{product.trim()}));
    }

    ExportRun& run_;
    std::map<const Product*, Booklet> made_;
};

void write_booklet(ExportRun& run, const Booklet& booklet) {
    if (!accept_extra(run, "rulebook", booklet.found) || booklet.pages.empty()) return;
    // No component's folder has such a name.
    constexpr const char* folder = "booklet_pages";
    run.paint_each(booklet.pages.size(), [&](std::size_t index, render::Painter& painter) {
        run.output.add(
            fmt::format("{}/page-{:02}.png", folder, index + 1),
            vendor_png(painter, booklet.pages[index], layout::Side::front, *booklet.product));
    });
    run.order.push_back({std::string(booklet.product->name), 1, "rulebook", folder,
                         counted(std::ssize(booklet.pages), "page")});
}

void write_box(ExportRun& run, const BoxProduct& box) {
    std::vector<std::pair<std::string, face::FacePtr>> files;
    const Diagnostics found = make_aside(run, [&](const kit::Kit& kit) {
        if (box.cards > 0) {
            files = {{"box.png", tuck_box_picture(kit, run.entries, box.outer)}};
        } else {
            files = {{"box-top.png", lid_picture(kit, run.entries, box.outer)},
                     {"box-bottom.png", base_picture(kit, run.entries, box.base)}};
        }
    });
    if (!accept_extra(run, "box", found)) return;
    std::vector<std::string> names;
    // One at a time, since each may be of 35 megapixels.
    render::Painter painter;
    for (const auto& [name, picture] : files) {
        run.output.add(name, render::png_of(painter, *picture, {.dpi = vendor_dpi}));
        names.push_back(name);
    }
    run.order.push_back({std::string(box.name), 1, "box", join(names, ", ")});
}

} // namespace

void write_booklet_and_box(ExportRun& run) {
    std::vector<Stack> stacks;
    for (const kit::PrintList& entries : run.by_deck()) stacks.push_back(stack_of(entries));
    Booklets booklets(run);
    const Booklet* unboxed = booklets.largest_within(gamecrafter_boxes().back().inside);
    const bool has_booklet = unboxed && run.kit.game.rulebook;
    if (!unboxed) {
        run.leave_out("rulebook",
                      fmt::format("the rulebook is left out, as it is longer than a booklet's {} "
                                  "pages",
                                  most_booklet_pages),
                      run.kit.game.place, "`playproof print --only rulebook` gives it as a PDF");
    }
    for (const BoxProduct& box : gamecrafter_boxes()) {
        if (!holds_all(box, stacks)) continue;
        if (has_booklet) {
            const Booklet* booklet = booklets.largest_within(box.inside);
            // A rulebook that goes wrong only on small pages is worth a larger box.
            if (!booklet || booklet->errors() > unboxed->errors()) continue;
            std::vector<Stack> all = stacks;
            all.push_back({booklet->product->trim(),
                           page_thickness * static_cast<double>(booklet->pages.size()), 1, true});
            if (!holds_all(box, all)) continue;
            write_booklet(run, *booklet);
        }
        return write_box(run, box);
    }
    if (has_booklet) write_booklet(run, *unboxed);
    run.leave_out("box", "the box is left out, as none that is known holds the whole game",
                  run.kit.game.place, "choose one on the vendor's site, and fill in its template");
}

} // namespace playproof::exports
