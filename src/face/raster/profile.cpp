#include "face/raster/profile.hpp"

#include "base/deflate.hpp"
#include "base/diagnostic.hpp"
#include "base/files/read_file.hpp"
#include "base/installation.hpp"
#include "base/owned.hpp"

#include <fmt/core.h>
#include <lcms2.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <mutex>
#include <tuple>

namespace playproof::face {
namespace {

using IccProfile = Owned<void, cmsCloseProfile>;
using IccTransform = std::shared_ptr<void>;

constexpr Chromaticities srgb_primaries{0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};
/// The many profiles that call themselves sRGB differ by this much, out of 255.
constexpr int srgb_tolerance = 2;
constexpr std::size_t most_kept_transforms = 32;

std::string saved(const IccProfile& profile) {
    cmsUInt32Number size = 0;
    if (!profile || !cmsSaveProfileToMem(profile.get(), nullptr, &size)) return {};
    std::string bytes(size, '\0');
    cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
    return bytes;
}

/// Nothing if it is not a profile, or is cut short.
std::optional<ColourModel> model_of_profile(std::string_view profile) {
    if (profile.size() < 132 || number_at(profile, 0, 4) > profile.size()) return std::nullopt;
    switch (number_at(profile, 16, 4)) {
    case cmsSigGrayData: return ColourModel::grey;
    case cmsSigRgbData: return ColourModel::rgb;
    case cmsSigCmykData: return ColourModel::cmyk;
    case cmsSigLabData: return ColourModel::lab;
    default: return std::nullopt;
    }
}

const char* name_of_model(ColourModel model) {
    constexpr std::array names{"grey", "RGB", "CMYK", "Lab"};
    return names[static_cast<std::size_t>(model)];
}

IccTransform new_transform(std::string_view profile, cmsUInt32Number format, bool is_exact) {
    const IccProfile from(
        cmsOpenProfileFromMem(profile.data(), static_cast<cmsUInt32Number>(profile.size())));
    if (!from) return nullptr;
    const IccProfile screen(cmsCreate_sRGBProfile());
    // A CMYK profile's header tells how its artist's program showed it. Version 4 of the screen's
    // profile would force black point compensation on the perceptual intent.
    const bool is_perceptual = cmsGetColorSpace(from.get()) == cmsSigCmykData &&
                               cmsGetHeaderRenderingIntent(from.get()) == INTENT_PERCEPTUAL;
    if (is_perceptual) cmsSetProfileVersion(screen.get(), 2.4);
    constexpr bool blue_first = std::endian::native == std::endian::little;
    void* transform =
        cmsCreateTransform(from.get(), format, screen.get(), blue_first ? TYPE_BGRA_8 : TYPE_ARGB_8,
                           is_perceptual ? INTENT_PERCEPTUAL : INTENT_RELATIVE_COLORIMETRIC,
                           (is_perceptual ? 0 : cmsFLAGS_BLACKPOINTCOMPENSATION) |
                               (is_exact ? cmsFLAGS_NOOPTIMIZE : 0));
    return transform ? IccTransform(transform, cmsDeleteTransform) : nullptr;
}

/// Null for a broken profile. An exact transform is quick to make and slow to use. A deck's
/// pictures mostly share one profile, so transforms are kept.
IccTransform transform_for(std::string_view profile, const SampleLayout& layout, bool is_exact) {
    const std::optional<ColourModel> model = model_of_profile(profile);
    if (!model) return nullptr;
    constexpr std::array<unsigned, 4> spaces{PT_GRAY, PT_RGB, PT_CMYK, PT_Lab};
    const cmsUInt32Number format = COLORSPACE_SH(spaces[static_cast<std::size_t>(*model)]) |
                                   CHANNELS_SH(static_cast<unsigned>(channels_of(*model))) |
                                   EXTRA_SH(layout.has_alpha ? 1U : 0U) |
                                   BYTES_SH(layout.is_16_bit ? 2U : 1U);
    static std::mutex lock;
    static std::map<std::tuple<std::uint32_t, std::uint32_t, unsigned, bool>, IccTransform> kept;
    const std::tuple key{crc32_of(profile), adler32_of(profile), format, is_exact};
    const std::scoped_lock guard(lock);
    if (const auto found = kept.find(key); found != kept.end()) return found->second;
    if (kept.size() >= most_kept_transforms) kept.clear();
    return kept[key] = new_transform(profile, format, is_exact);
}

std::vector<std::uint32_t> transformed(std::string_view profile,
                                       const std::vector<std::uint16_t>& samples) {
    const std::size_t channels = channels_of(model_of_profile(profile).value_or(ColourModel::rgb));
    std::vector<std::uint32_t> pixels(samples.size() / channels);
    cmsDoTransform(transform_for(profile, {.is_16_bit = true}, true).get(), samples.data(),
                   pixels.data(), static_cast<cmsUInt32Number>(pixels.size()));
    return pixels;
}

/// What a grey or RGB profile makes of so many even steps from black to white.
std::vector<std::uint32_t> grey_ramp(std::string_view profile, std::size_t levels) {
    const std::size_t channels = model_of_profile(profile) == ColourModel::grey ? 1 : 3;
    std::vector<std::uint16_t> samples;
    for (std::size_t level = 0; level < levels; ++level)
        samples.insert(samples.end(), channels,
                       static_cast<std::uint16_t>(level * 65535 / (levels - 1)));
    return transformed(profile, samples);
}

/// Tries colours all over the range, since names say little about a profile.
bool changes_nothing(std::string_view profile, ColourModel model) {
    const auto is_near = [](std::uint32_t pixel, unsigned shift, std::size_t level) {
        return std::abs(static_cast<int>(pixel >> shift & 255U) - static_cast<int>(level)) <=
               srgb_tolerance;
    };
    const std::vector<std::uint32_t> greys = grey_ramp(profile, 52);
    for (std::size_t step = 0; step < greys.size(); ++step) {
        for (const unsigned shift : {16U, 8U, 0U}) {
            if (!is_near(greys[step], shift, step * 5)) return false;
        }
    }
    if (model == ColourModel::grey) return true;
    // Not down to zero, where a profile's rounding is magnified beside a full channel.
    constexpr std::array<std::uint16_t, 4> levels{40 * 257, 110 * 257, 180 * 257, 250 * 257};
    std::vector<std::uint16_t> samples;
    for (std::size_t index = 0; index < 64; ++index)
        samples.insert(samples.end(),
                       {levels[index / 16], levels[index / 4 % 4], levels[index % 4]});
    const std::vector<std::uint32_t> pixels = transformed(profile, samples);
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const auto shift = static_cast<unsigned>(16 - 8 * (index % 3));
        if (!is_near(pixels[index / 3], shift, samples[index] / 257U)) return false;
    }
    return true;
}

std::string fault_of_profile(const RasterHeader& header) {
    if (header.profile.empty() && !header.is_profile_broken) return {};
    const std::optional<ColourModel> model = model_of_profile(header.profile);
    if (!model || !transform_for(header.profile, {.is_16_bit = true}, true))
        return "has a broken colour profile";
    // Programs that save a picture as grey often leave its RGB profile in, which still applies.
    if (model == header.model || (model == ColourModel::rgb && header.model == ColourModel::grey))
        return {};
    return fmt::format("is in {} but has a colour profile for {}", name_of_model(header.model),
                       name_of_model(*model));
}

} // namespace

fs::path installed_cmyk_profile(std::string hint) {
    for (const char* name :
         {"color/icc/ghostscript/default_cmyk.icc", "ghostscript/iccprofiles/default_cmyk.icc"}) {
        if (const auto files = shared_files(name); !files.empty()) return files.front();
    }
    throw Failure(Code::missing_profile, "no CMYK profile is installed", {}, std::move(hint));
}

std::string profile_of_gamma(ColourModel model, std::optional<double> gamma,
                             const std::optional<Chromaticities>& primaries) {
    constexpr std::array srgb_curve{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    const Owned<cmsToneCurve, cmsFreeToneCurve> curve(
        gamma ? cmsBuildGamma(nullptr, *gamma)
              : cmsBuildParametricToneCurve(nullptr, 4, srgb_curve.data()));
    if (model == ColourModel::grey)
        return saved(IccProfile(cmsCreateGrayProfile(cmsD50_xyY(), curve.get())));
    const Chromaticities at = primaries.value_or(srgb_primaries);
    const cmsCIExyY white{at[0], at[1], 1};
    const cmsCIExyYTRIPLE corners{{at[2], at[3], 1}, {at[4], at[5], 1}, {at[6], at[7], 1}};
    const std::array curves{curve.get(), curve.get(), curve.get()};
    return saved(IccProfile(cmsCreateRGBProfile(&white, &corners, curves.data())));
}

ColourSpace::ColourSpace(const RasterHeader& header)
    : model_(header.model), fault_(fault_of_profile(header)) {
    if (fault_.empty()) profile_ = header.profile;
    if (model_ == ColourModel::lab) {
        profile_ = saved(IccProfile(cmsCreateLab4Profile(nullptr)));
    } else if (model_ == ColourModel::cmyk) {
        if (!profile_.empty()) return;
        profile_ = read_bytes(installed_cmyk_profile(
            "save each CMYK picture with its profile, or install Debian's libgs-common"));
    } else if (!profile_.empty() && changes_nothing(profile_, model_)) {
        profile_.clear();
    }
}

void ColourSpace::prepare(const SampleLayout& layout) {
    layout_ = layout;
    if (is_srgb()) return;
    if (model_ == ColourModel::grey) {
        greys_ = grey_ramp(profile_, layout.is_16_bit ? 65536 : 256);
        return;
    }
    // The quick way with 16 bits is a coarse table, which spoils the shadows of linear RGB.
    const bool is_exact =
        model_ == ColourModel::lab || (model_ == ColourModel::rgb && layout.is_16_bit);
    transform_ = transform_for(profile_, layout, is_exact);
    if (!transform_)
        throw RasterFault(RasterFault::Kind::unsupported, "its profile cannot be used");
}

void ColourSpace::convert(const void* samples, std::uint32_t* pixels, std::size_t count) const {
    if (transform_) {
        cmsDoTransform(transform_.get(), samples, pixels, static_cast<cmsUInt32Number>(count));
        return;
    }
    const std::size_t step = layout_.has_alpha ? 2 : 1;
    for (std::size_t x = 0; x < count; ++x) {
        pixels[x] = greys_[layout_.is_16_bit ? static_cast<const std::uint16_t*>(samples)[x * step]
                                             : static_cast<const std::uint8_t*>(samples)[x * step]];
    }
}

} // namespace playproof::face
