#include "render/effects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::render {
namespace {

constexpr double most_effect_pixels = 12e6, longest_effect_side = 16'000;
constexpr double texture_dpi = 300;
/// A blur has no detail finer than its deviation, so it needs only so many pixels to each.
constexpr double pixels_per_deviation = 3;
constexpr double deviations_per_blur = 2.5;

/// Pixels laid over a box.
struct PixelGrid {
    Rect box;
    int width = 1, height = 1;

    PixelGrid(const Rect& area, double dpi) : box(area) {
        box.width = std::max(box.width, 0.01_pt);
        box.height = std::max(box.height, 0.01_pt);
        dpi = std::min({dpi, std::sqrt(most_effect_pixels / (box.width.in() * box.height.in())),
                        longest_effect_side / std::max(box.width, box.height).in()});
        width = std::max(1, static_cast<int>(std::lround(box.width.in() * dpi)));
        height = std::max(1, static_cast<int>(std::lround(box.height.in() * dpi)));
    }

    double pixels_in(Length length) const {
        return length / std::max(box.width, box.height) * std::max(width, height);
    }

    cairo_matrix_t onto_pixels() const {
        cairo_matrix_t map;
        cairo_matrix_init_scale(&map, width / box.width.pt(), height / box.height.pt());
        cairo_matrix_translate(&map, -box.x.pt(), -box.y.pt());
        return map;
    }

    Surface painted(const Drawer& draw) const {
        Surface image = blank_image(CAIRO_FORMAT_ARGB32, width, height);
        const Context context(cairo_create(image.get()));
        const cairo_matrix_t map = onto_pixels();
        cairo_set_matrix(context.get(), &map);
        draw(context.get());
        check_drawn(cairo_status(context.get()));
        cairo_surface_flush(image.get());
        return image;
    }

    /// What `make` gives is made once for each key, and a document stores it once.
    Pattern pattern(Pictures& pictures, const std::string& name,
                    const std::function<Surface()>& make) const {
        const std::string key = fmt::format("{} {}x{}", name, width, height);
        const Surface image = pictures.kept(key, [&] {
            Surface made = make();
            cairo_surface_mark_dirty(made.get());
            attach(made.get(), CAIRO_MIME_TYPE_UNIQUE_ID, key);
            return made;
        });
        Pattern result(cairo_pattern_create_for_surface(image.get()));
        const cairo_matrix_t map = onto_pixels();
        cairo_pattern_set_matrix(result.get(), &map);
        return result;
    }

    void clip(cairo_t* context, cairo_pattern_t* shown) const {
        if (is_raster(context)) cairo_pattern_set_extend(shown, CAIRO_EXTEND_PAD);
        cairo_rectangle(context, box.x.pt(), box.y.pt(), box.width.pt(), box.height.pt());
        cairo_clip(context);
    }

    void paint(cairo_t* context, const Pattern& shown) const {
        const Saved saved(context);
        clip(context, shown.get());
        cairo_set_source(context, shown.get());
        cairo_paint(context);
    }
};

std::span<std::uint32_t> pixels_of(const Surface& image) {
    return {reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(image.get())),
            static_cast<std::size_t>(cairo_image_surface_get_width(image.get())) *
                static_cast<std::size_t>(cairo_image_surface_get_height(image.get()))};
}

/// One channel of an image.
class Plane {
public:
    Plane(const Surface& image, unsigned shift)
        : width_(cairo_image_surface_get_width(image.get())),
          height_(cairo_image_surface_get_height(image.get())) {
        values_.reserve(pixels_of(image).size());
        for (const std::uint32_t pixel : pixels_of(image))
            values_.push_back(static_cast<float>(pixel >> shift & 255U));
    }

    const std::vector<float>& values() const { return values_; }

    void blur(double deviation) {
        if (deviation < 0.2) return;
        const int reach = static_cast<int>(std::ceil(deviation * deviations_per_blur));
        const auto bell = [&](int step) {
            return std::exp(-step * step / (2 * deviation * deviation));
        };
        double total = 0;
        for (int step = -reach; step <= reach; ++step) total += bell(step);
        filter(reach, [&](int step) {
            return [weight = static_cast<float>(bell(step) / total)](float sum, float value) {
                return sum + weight * value;
            };
        });
    }

    void spread(int reach) {
        if (reach > 0)
            filter(reach, [](int) {
                return [](float most, float value) { return std::max(most, value); };
            });
    }

private:
    /// Joins each value with those within reach: down the columns, and then along the rows. Past
    /// an edge, the edge repeats.
    template <typename Joiner>
    void filter(int reach, Joiner joiner_at) {
        std::vector<float> joined(values_.size());
        std::vector<decltype(joiner_at(0))> joiners;
        for (int step = -reach; step <= reach; ++step) joiners.push_back(joiner_at(step));
        for (int turn = 0; turn < 2; ++turn) {
            std::ranges::fill(joined, 0.0F);
            for (std::ptrdiff_t y = 0; y < height_; ++y) {
                float* out = joined.data() + y * width_;
                std::ptrdiff_t from = y - reach;
                for (const auto join : joiners) {
                    const float* in = values_.data() +
                                      std::clamp<std::ptrdiff_t>(from++, 0, height_ - 1) * width_;
                    for (std::ptrdiff_t x = 0; x < width_; ++x) out[x] = join(out[x], in[x]);
                }
            }
            for (std::ptrdiff_t y = 0; y < height_; ++y) {
                for (std::ptrdiff_t x = 0; x < width_; ++x)
                    values_.data()[x * height_ + y] = joined.data()[y * width_ + x];
            }
            std::swap(width_, height_);
        }
    }

    std::ptrdiff_t width_, height_;
    std::vector<float> values_;
};

std::uint32_t byte_of(double value) {
    return static_cast<std::uint32_t>(std::clamp(value + 0.5, 0.0, 255.0));
}

double dpi_for(Length blur) {
    const double deviation = std::max(blur.in(), 1e-6) / deviations_per_blur;
    return std::clamp(pixels_per_deviation / deviation, 72.0, fallback_dpi);
}

/// That of the pixels being made, or `in_document`.
double dpi_of(cairo_t* context, double in_document) {
    double x = 72, y = 0;
    cairo_user_to_device_distance(context, &x, &y);
    return is_raster(context) ? std::hypot(x, y) : in_document;
}

Surface as_mask(const Surface& image) {
    const std::span<std::uint32_t> pixels = pixels_of(image);
    const int width = cairo_image_surface_get_width(image.get());
    const bool is_opaque =
        std::ranges::all_of(pixels, [](std::uint32_t pixel) { return pixel >> 24U == 255; });
    Surface mask = blank_image(CAIRO_FORMAT_A8, width, cairo_image_surface_get_height(image.get()));
    const int stride = cairo_image_surface_get_stride(mask.get());
    unsigned char* row = cairo_image_surface_get_data(mask.get());
    for (auto pixel = pixels.begin(); pixel != pixels.end(); row += stride) {
        for (int x = 0; x < width; ++x, ++pixel) {
            const std::uint32_t light = ((*pixel >> 16U & 255U) * 54 + (*pixel >> 8U & 255U) * 183 +
                                         (*pixel & 255U) * 19) >>
                                        8U;
            row[x] = static_cast<unsigned char>(is_opaque ? light : *pixel >> 24U);
        }
    }
    return mask;
}

} // namespace

void paint_blurred(cairo_t* context, Pictures& pictures, const EffectSource& source, Length blur,
                   bool keeps_edges) {
    const PixelGrid grid(source.bounds.grown(keeps_edges ? Length() : blur), dpi_for(blur));
    const std::string name =
        fmt::format("blur {:x} {} {}", source.fingerprint, blur.pt(), keeps_edges);
    grid.paint(context, grid.pattern(pictures, name, [&] {
        Surface image = grid.painted(source.draw);
        for (const unsigned shift : {0U, 8U, 16U, 24U}) {
            Plane plane(image, shift);
            plane.blur(grid.pixels_in(blur) / deviations_per_blur);
            auto value = plane.values().begin();
            for (std::uint32_t& pixel : pixels_of(image))
                pixel = (pixel & ~(255U << shift)) | byte_of(*value++) << shift;
        }
        return image;
    }));
}

void paint_halo(cairo_t* context, Pictures& pictures, const EffectSource& source,
                const face::Halo& halo) {
    // A wide spread is found at a resolution that keeps its steps few.
    const double dpi =
        std::min(dpi_for(halo.blur), std::max(72.0, 20 / std::max(halo.spread.in(), 1e-6)));
    const PixelGrid grid(source.bounds.grown(halo.reach() + 0.5_pt), dpi);
    const std::string name = fmt::format("halo {:x} {} {} {}", source.fingerprint, halo.blur.pt(),
                                         halo.spread.pt(), halo.colour.to_text());
    const Saved saved(context);
    cairo_translate(context, halo.offset.x.pt(), halo.offset.y.pt());
    grid.paint(context, grid.pattern(pictures, name, [&] {
        Surface image = grid.painted(source.draw);
        Plane cover(image, 24);
        cover.spread(static_cast<int>(std::lround(grid.pixels_in(halo.spread))));
        cover.blur(grid.pixels_in(halo.blur) / deviations_per_blur);
        const face::Colour& colour = halo.colour;
        std::ranges::transform(cover.values(), pixels_of(image).begin(), [&](float value) {
            const double alpha = byte_of(value * colour.alpha);
            return byte_of(alpha) << 24U | byte_of(alpha * colour.red) << 16U |
                   byte_of(alpha * colour.green) << 8U | byte_of(alpha * colour.blue);
        });
        return image;
    }));
}

void paint_through(cairo_t* context, Pictures& pictures, const EffectSource& mask) {
    const PixelGrid grid(mask.bounds, dpi_of(context, fallback_dpi));
    const Pattern pattern = grid.pattern(pictures, fmt::format("mask {:x}", mask.fingerprint),
                                         [&] { return as_mask(grid.painted(mask.draw)); });
    const Saved saved(context);
    grid.clip(context, pattern.get());
    cairo_mask(context, pattern.get());
}

void use_texture(cairo_t* context, Pictures& pictures, const face::Brush& brush) {
    const face::ImageItem tile{
        brush.texture,
        {brush.from.x, brush.from.y, brush.to.x - brush.from.x, brush.to.y - brush.from.y}};
    const PixelGrid grid(tile.box, dpi_of(context, texture_dpi));
    const Pattern pattern = grid.pattern(pictures, "texture " + drawing_key(tile), [&] {
        return grid.painted([&](cairo_t* own) { pictures.draw(own, tile); });
    });
    cairo_pattern_set_extend(pattern.get(), CAIRO_EXTEND_REPEAT);
    cairo_set_source(context, pattern.get());
}

cairo_operator_t operator_of(face::Blend blend) {
    // From multiply on, Cairo lists them in the same order.
    static_assert(CAIRO_OPERATOR_HSL_LUMINOSITY - CAIRO_OPERATOR_MULTIPLY + 1 ==
                  static_cast<int>(face::Blend::luminosity));
    if (blend == face::Blend::normal) return CAIRO_OPERATOR_OVER;
    return static_cast<cairo_operator_t>(CAIRO_OPERATOR_MULTIPLY + static_cast<int>(blend) - 1);
}

} // namespace playproof::render
