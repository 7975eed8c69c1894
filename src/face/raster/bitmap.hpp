#pragma once

#include "face/picture.hpp"

#include <algorithm>
#include <vector>

namespace playproof::face {

/// Pixels as `read_pixels` gives them.
struct Bitmap {
    int width = 0, height = 0;
    bool has_alpha = false;
    std::vector<std::uint32_t> pixels;

    /// It must outlive the store.
    PixelStore store() {
        return [this](int across, int down, bool alpha) {
            *this = {across, down, alpha};
            pixels.resize(static_cast<std::size_t>(across) * static_cast<std::size_t>(down));
            return pixels.data();
        };
    }

    /// The pixel there, or else the nearest on the edge.
    std::uint32_t nearest(int x, int y) const {
        return pixels[static_cast<std::size_t>(std::clamp(y, 0, height - 1)) *
                          static_cast<std::size_t>(width) +
                      static_cast<std::size_t>(std::clamp(x, 0, width - 1))];
    }
};

/// The greatest difference in any channel, from 0 to 255.
inline int difference_between(std::uint32_t a, std::uint32_t b) {
    int most = 0;
    for (const unsigned shift : {0U, 8U, 16U, 24U}) {
        const int step = static_cast<int>(a >> shift & 255U) - static_cast<int>(b >> shift & 255U);
        most = std::max({most, step, -step});
    }
    return most;
}

} // namespace playproof::face
