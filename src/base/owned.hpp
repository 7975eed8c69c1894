#pragma once

#include <memory>

namespace playproof {

template <auto release>
struct Releaser {
    template <typename Handle>
    void operator()(Handle* handle) const {
        release(handle);
    }
};

/// The owner of a C handle: `using Surface = Owned<cairo_surface_t, cairo_surface_destroy>`.
template <typename Handle, auto release>
using Owned = std::unique_ptr<Handle, Releaser<release>>;

} // namespace playproof
