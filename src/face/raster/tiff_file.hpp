#pragma once

#include "face/raster/format.hpp"
#include "face/raster/tiff_library.hpp"

namespace playproof::face {

/// A TIFF file in memory, open at its first page. It gathers what libtiff complains of.
class TiffFile {
public:
    /// Throws a RasterFault.
    explicit TiffFile(std::string_view bytes);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    TIFF* get() const { return tiff_.get(); }

    /// A tag's value, or its default, or zero. `Number` must be the tag's own type.
    template <typename Number = std::uint16_t>
    Number tag(std::uint32_t name) const {
        Number value = 0;
        libtiff().TIFFGetFieldDefaulted(get(), name, &value);
        return value;
    }

    /// Throws a RasterFault if a step failed, or libtiff met damage on the way.
    void check(bool went_well) const;

private:
    void open();
    bool is_cut_short() const;

    std::string_view bytes_;
    std::uint64_t position_ = 0;
    bool ran_out_ = false;
    std::string damage_; ///< the first complaint
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, libtiff().TIFFClose};
};

} // namespace playproof::face
