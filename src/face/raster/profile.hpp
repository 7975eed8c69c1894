#pragma once

#include "face/raster/format.hpp"

#include <array>

namespace playproof::face {

/// The profile of a common offset press. Throws a Failure, with that hint, if none is installed.
fs::path installed_cmyk_profile(std::string hint);

/// The x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;

/// The ICC profile that these describe, where what is not given is as in sRGB. Empty if they
/// describe no colours.
std::string profile_of_gamma(ColourModel model, std::optional<double> gamma,
                             const std::optional<Chromaticities>& primaries);

/// Turns one picture's samples into sRGB, by its profile. Without a profile that can be used, RGB
/// and grey are taken as sRGB, and CMYK as made for the installed press.
class ColourSpace {
public:
    /// Throws a Failure if it needs the installed press's profile and there is none.
    explicit ColourSpace(const RasterHeader& header);

    /// The samples need no conversion.
    bool is_srgb() const { return profile_.empty(); }
    /// Why the picture's own profile is not used, as the end of a sentence. Otherwise empty.
    const std::string& fault() const { return fault_; }

    /// Gets ready for samples that lie like this.
    void prepare(const SampleLayout& layout);
    /// Writes 0x??RRGGBB for each pixel. Only for samples that are not sRGB already.
    void convert(const void* samples, std::uint32_t* pixels, std::size_t count) const;

private:
    ColourModel model_;
    SampleLayout layout_;
    std::string profile_;
    std::string fault_;
    std::shared_ptr<void> transform_;
    std::vector<std::uint32_t> greys_; ///< the pixel for each level of a grey picture
};

} // namespace playproof::face
