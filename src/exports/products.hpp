#pragma once

// What a vendor makes, and which of those things a component is.

#include "kit/print_list.hpp"

namespace playproof::exports {

enum class Stock : std::uint8_t { cards, tiles, board, mat, dice };

struct Product {
    std::string_view size; ///< as a game file would give it
    /// In pixels at 300 dpi with the bleed, the way up that the vendor takes them, if it does.
    int width = 0, height = 0;
    std::string_view name; ///< the vendor's
    Stock stock = Stock::cards;
    Shape::Kind shape = Shape::card; ///< `card` stands for any rectangle
    bool is_one_sided = false;

    Size trim() const;
};

/// The one of the component's shape and size, either way up, in the stock that suits it best. Null
/// if there is none.
const Product* product_for(std::span<const Product> products, const kit::PrintEntry& entry);
/// The same whatever its size.
const Product* nearest_product(std::span<const Product> products, const kit::PrintEntry& entry);

/// With its longer side as its height.
Size standing(Size size);

} // namespace playproof::exports
