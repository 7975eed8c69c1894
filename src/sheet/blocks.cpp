#include "sheet/cells.hpp"
#include "sheet/frame.hpp"
#include "sheet/honeycomb.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace playproof::sheet {
namespace {

/// Room for the ticks of two grids, and the cut between them.
constexpr Length band_gap = 10_mm;

/// Pieces that can lie in one block.
struct Batch {
    Block::Kind kind = Block::Kind::loose;
    std::vector<std::size_t> pieces;
};

/// Stacks blocks down one sheet after another.
class BlockFiller {
public:
    BlockFiller(std::span<const Piece> pieces, const PageSetup& settings, Size room)
        : pieces_(pieces), settings_(settings), room_(room),
          bleed_(std::min(settings.bleed, std::max(settings.gap / 2, 1.5_mm))) {}

    std::vector<Filling> fill(std::span<const std::size_t> order) {
        for (const Batch& batch : batches(order)) {
            std::span<const std::size_t> waiting = batch.pieces;
            while (!waiting.empty()) waiting = waiting.subspan(add_block(batch.kind, waiting));
        }
        return std::move(sheets_);
    }

private:
    Block::Kind kind_of(const Piece& piece) const {
        if (piece.is_loose) return Block::Kind::loose;
        if (piece.shape.is_rectangular()) return Block::Kind::grid;
        return piece.shape == Shape::hex && can_nest(piece.size, room_.width, settings_.hex_gap)
                   ? Block::Kind::honeycomb
                   : Block::Kind::loose;
    }

    std::vector<Batch> batches(std::span<const std::size_t> order) const {
        std::vector<Batch> all;
        std::map<std::tuple<Block::Kind, Length, Length>, std::size_t> numbers;
        for (const std::size_t index : order) {
            const Block::Kind kind = kind_of(pieces_[index]);
            const Size size = kind == Block::Kind::loose ? Size() : pieces_[index].size;
            const auto [at, is_new] =
                numbers.try_emplace({kind, size.width, size.height}, all.size());
            if (is_new) all.push_back({kind});
            all[at->second].pieces.push_back(index);
        }
        return all;
    }

    std::vector<Placement> grid(std::span<const std::size_t> waiting, Rect room) const {
        const Size size = pieces_[waiting.front()].size;
        const Length gap = settings_.gap;
        const std::size_t columns = how_many(size.width, room.width, gap);
        const std::size_t most = columns * how_many(size.height, room.height, gap);
        const Cells cells{
            {room.x, room.y}, size, columns, std::min(most, waiting.size()), gap, bleed_};
        std::vector<Placement> slots;
        slots.reserve(cells.count);
        for (std::size_t index = 0; index < cells.count; ++index) slots.push_back(cells.at(index));
        return slots;
    }

    std::vector<Placement> loose_rows(std::span<const std::size_t> waiting, Rect room) const {
        std::vector<Placement> slots;
        Point next{room.x, room.y};
        Length bottom = room.y;
        for (const std::size_t index : waiting) {
            const Size size = pieces_[index].size;
            if (next.x + size.width > room.right() + tolerance)
                next = {room.x, bottom + settings_.gap};
            const Rect trim{next.x, next.y, size.width, size.height};
            if (trim.bottom() > room.bottom() + tolerance) break;
            slots.push_back({.trim = trim, .ink = trim.grown(std::min(bleed_, settings_.gap / 2))});
            next.x = trim.right() + settings_.gap;
            bottom = std::max(bottom, trim.bottom());
        }
        return slots;
    }

    /// The first of them, as many as fit below `top`.
    std::vector<Placement> lay(Block::Kind kind, std::span<const std::size_t> waiting,
                               Length top) const {
        const Rect room{{}, top, room_.width, room_.height - top};
        if (kind == Block::Kind::grid) return grid(waiting, room);
        if (kind == Block::Kind::loose) return loose_rows(waiting, room);
        return honeycomb(pieces_[waiting.front()].size, waiting.size(), room, settings_.hex_gap,
                         bleed_);
    }

    /// Rectangles of one width have the same upright cuts, whatever their heights.
    bool continues_grid(Block::Kind kind, const Piece& piece) const {
        const Filling& sheet = sheets_.back();
        return kind == Block::Kind::grid && sheet.blocks.back().kind == kind &&
               sheet.slots.back().trim.width == piece.size.width && settings_.gap >= bleed_ * 2;
    }

    Length top_for(Block::Kind kind) const {
        const Filling& sheet = sheets_.back();
        const bool has_ticks =
            kind == Block::Kind::grid || sheet.blocks.back().kind == Block::Kind::grid;
        return sheet.size.height +
               std::max({settings_.gap, bleed_ * 3, has_ticks ? band_gap : Length()});
    }

    /// Returns how many it took.
    std::size_t add_block(Block::Kind kind, std::span<const std::size_t> waiting) {
        std::vector<Placement> slots;
        bool continues = !sheets_.empty() && continues_grid(kind, pieces_[waiting.front()]);
        if (!sheets_.empty()) {
            slots = lay(kind, waiting,
                        continues ? sheets_.back().size.height + settings_.gap : top_for(kind));
        }
        if (slots.empty()) {
            continues = false;
            sheets_.emplace_back();
            slots = lay(kind, waiting, {});
        }
        Filling& sheet = sheets_.back();
        if (!continues) sheet.blocks.push_back({kind, sheet.slots.size(), 0, slots.at(0).trim});
        Block& block = sheet.blocks.back();
        block.count += slots.size();
        for (std::size_t at = 0; at < slots.size(); ++at) {
            const Rect trim = slots[at].trim;
            block.bounds.width = std::max(block.bounds.width, trim.right());
            block.bounds.height = std::max(block.bounds.height, trim.bottom() - block.bounds.y);
            slots[at].piece = waiting[at];
            sheet.slots.push_back(std::move(slots[at]));
        }
        sheet.size = {std::max(sheet.size.width, block.bounds.width), block.bounds.bottom()};
        return slots.size();
    }

    std::span<const Piece> pieces_;
    const PageSetup& settings_;
    Size room_;
    Length bleed_; ///< where no neighbour is in the way
    std::vector<Filling> sheets_;
};

} // namespace

std::vector<SheetSide> impose_blocks(std::span<const Piece> pieces, const PageSetup& settings) {
    return impose_filled(pieces, settings, [&](std::span<const std::size_t> order, Size room) {
        return BlockFiller(pieces, settings, room).fill(order);
    });
}

} // namespace playproof::sheet
