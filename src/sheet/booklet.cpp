#include "sheet/booklet.hpp"

namespace playproof::sheet {

std::vector<BookletSpread> booklet_spreads(std::size_t page_count, Flip flip) {
    const std::size_t padded = (page_count + 3) / 4 * 4;
    const auto page = [&](std::size_t index) {
        return index < page_count ? std::optional(index) : std::nullopt;
    };
    std::vector<BookletSpread> spreads;
    for (std::size_t first = 0; first < padded / 2; first += 2) {
        const std::size_t last = padded - 1 - first;
        spreads.push_back({page(last), page(first)});
        spreads.push_back({page(first + 1), page(last - 1), flip == Flip::long_edge});
    }
    return spreads;
}

} // namespace playproof::sheet
