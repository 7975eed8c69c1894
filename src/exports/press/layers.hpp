#pragma once

// PDF/X-1a has no transparency. So whatever is transparent on a face, and whatever lies under that,
// becomes one picture, and all the rest is drawn over it as it is.

#include "render/painter.hpp"

#include <mutex>

namespace playproof::exports {

struct PressLayers {
    face::Items flattened; ///< beneath
    face::Items opaque;
};

/// Any thread may use it. It looks at each picture once.
class LayerSplitter {
public:
    PressLayers split(render::Painter& painter, const face::Face& face);

private:
    struct Walk;

    bool is_opaque(render::Painter& painter, const face::ImageItem& image);

    std::mutex lock_;
    std::map<std::string, bool> opaque_pictures_;
};

} // namespace playproof::exports
