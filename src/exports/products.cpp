#include "exports/products.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace playproof::exports {
namespace {

/// Enough for a size that was rounded from inches to tenths of a millimetre, or back.
constexpr double same_size_mm = 0.25;

/// The best first.
std::vector<Stock> stocks_for(const kit::PrintEntry& entry) {
    using enum Stock;
    const Deck& deck = *entry.deck;
    if (deck.kind == ComponentKind::die) return {dice};
    if (entry.part == kit::ComponentPart::cards) return {cards, mat};
    if (deck.kind == ComponentKind::board) return {board, tiles, mat, cards};
    if (deck.kind == ComponentKind::aid) return {mat, cards, board, tiles};
    if (deck.kind == ComponentKind::deck && !deck.shape.is_rectangular())
        return {cards, tiles, mat};
    return {tiles, board, cards, mat};
}

double mm_apart(const Product& product, Size size) {
    const Size made = standing(product.trim());
    size = standing(size);
    const double across = std::abs((made.width - size.width).mm());
    // Catalogues round the distance between a hex's flat sides, and designers copy that.
    return std::hypot(product.shape == Shape::hex ? std::max(0.0, across - 1) : across,
                      (made.height - size.height).mm());
}

} // namespace

Size standing(Size size) { return size.width > size.height ? size.turned() : size; }

Size Product::trim() const {
    const Size given = *parse_card_size(size);
    return shape == Shape::hex ? Size{given.width, given.width * (std::numbers::sqrt3 / 2)} : given;
}

const Product* nearest_product(std::span<const Product> products, const kit::PrintEntry& entry) {
    const Deck& deck = *entry.deck;
    const Shape::Kind shape = deck.shape.is_rectangular() ? Shape::card : deck.shape.kind();
    const Product* nearest = nullptr;
    double least = 0;
    for (const Stock stock : stocks_for(entry)) {
        for (const Product& product : products) {
            if (product.stock != stock || product.shape != shape) continue;
            const double apart = mm_apart(product, deck.size);
            if (nearest && apart > least - 0.01) continue;
            nearest = &product;
            least = apart;
        }
    }
    return nearest;
}

const Product* product_for(std::span<const Product> products, const kit::PrintEntry& entry) {
    const Deck& deck = *entry.deck;
    if (deck.is_standee()) return nullptr;
    const Product* nearest = nearest_product(products, entry);
    if (!nearest) return nullptr;
    // A die's faces are sized for stickers, and are scaled to whatever die carries them.
    if (deck.kind == ComponentKind::die) return 6 % deck.total() == 0 ? nearest : nullptr;
    return mm_apart(*nearest, deck.size) < same_size_mm ? nearest : nullptr;
}

} // namespace playproof::exports
