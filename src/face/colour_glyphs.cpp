#include "face/colour_glyphs.hpp"

#include "face/svg/document.hpp"
#include "face/svg/svg.hpp"

#include <fmt/core.h>
#include <hb-ot.h>

namespace playproof::face {
namespace {

using Blob = Owned<hb_blob_t, hb_blob_destroy>;

std::string_view bytes_in(const Blob& blob) {
    unsigned size = 0;
    const char* start = hb_blob_get_data(blob.get(), &size);
    return {start, size};
}

/// From the font's scale, where y runs up, to a size of one point.
Transform to_size_one(hb_font_t* font) {
    int across = 1, down = 1;
    hb_font_get_scale(font, &across, &down);
    return Transform::scale(1.0 / across, -1.0 / down);
}

Point font_point(double x, double y) { return {Length::from_pt(x), Length::from_pt(y)}; }

Path glyph_outline(hb_font_t* font, unsigned index) {
    static const auto pen = [] {
        Owned<hb_draw_funcs_t, hb_draw_funcs_destroy> made(hb_draw_funcs_create());
        hb_draw_funcs_set_move_to_func(
            made.get(),
            [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, float x, float y, void*) {
                static_cast<Path*>(path)->move_to(font_point(x, y));
            },
            nullptr, nullptr);
        hb_draw_funcs_set_line_to_func(
            made.get(),
            [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, float x, float y, void*) {
                static_cast<Path*>(path)->line_to(font_point(x, y));
            },
            nullptr, nullptr);
        hb_draw_funcs_set_cubic_to_func(
            made.get(),
            [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, float x1, float y1, float x2,
               float y2, float x, float y, void*) {
                static_cast<Path*>(path)->curve_to(font_point(x1, y1), font_point(x2, y2),
                                                   font_point(x, y));
            },
            nullptr, nullptr);
        hb_draw_funcs_set_close_path_func(
            made.get(),
            [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, void*) {
                static_cast<Path*>(path)->close();
            },
            nullptr, nullptr);
        hb_draw_funcs_make_immutable(made.get());
        return made;
    }();
    Path path;
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(font, index, pen.get(), &path);
#else
    hb_font_get_glyph_shape(font, index, pen.get(), &path);
#endif
    return path.transformed(to_size_one(font));
}

/// Adds the parts that `node` refers to, at any remove.
void add_parts_used(const SvgDocument& document, const SvgNode& node,
                    std::set<const SvgNode*>& parts, int depth = 0) {
    if (depth > 2 * deepest_svg) return;
    for (const auto& [key, value] : node.attributes) {
        for (auto at = value.find('#'); at != std::string::npos; at = value.find('#', at + 1)) {
            const SvgNode* part =
                document.find(value.substr(at, value.find_first_of(")'\"", at) - at));
            if (part && parts.insert(part).second)
                add_parts_used(document, *part, parts, depth + 1);
        }
    }
    for (const SvgNode& child : node.children) add_parts_used(document, child, parts, depth + 1);
}

/// One glyph's part of the font's document, in font units. Empty if it is not there.
std::string glyph_markup(const SvgDocument& document, unsigned index) {
    const std::string id = fmt::format("#glyph{}", index);
    const SvgNode* glyph = document.find(id);
    if (!glyph) return {};
    std::set<const SvgNode*> parts{glyph};
    add_parts_used(document, *glyph, parts);
    std::string markup = "<g";
    for (const auto& [key, value] : document.root.attributes) {
        if (key.starts_with("xmlns:")) markup += fmt::format(" {}=\"{}\"", key, value);
    }
    markup += "><defs>";
    const auto write_parts = [&](const auto& self, const SvgNode& node) -> void {
        if (parts.contains(&node) || node.name == "style") return write_svg(node, markup);
        for (const SvgNode& child : node.children) self(self, child);
    };
    write_parts(write_parts, document.root);
    return markup + fmt::format(R"(</defs><use href="{}"/></g>)", id);
}

PicturePtr glyph_picture(std::string_view markup, const Rect& view) {
    return read_svg("a glyph",
                    fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {} {}">)"
                                "{}</svg>",
                                view.x.pt(), view.y.pt(), view.width.pt(), view.height.pt(),
                                markup),
                    {});
}

} // namespace

bool leaves_a_mark(char32_t character) {
    // Blank braille, Hangul's fillers and the object that an icon stands in for.
    constexpr std::u32string_view blanks = U"\u2800\u115F\u1160\u3164\uFFA0\uFFFC";
    return g_unichar_isgraph(character) && !g_unichar_isspace(character) &&
           !g_unichar_iszerowidth(character) && blanks.find(character) == blanks.npos;
}

std::shared_ptr<const ColourGlyphs> ColourGlyphs::of(hb_font_t* font) {
    hb_face_t* face = hb_font_get_face(font);
    const bool has_colours =
        hb_ot_color_has_svg(face) || hb_ot_color_has_png(face) ||
        !bytes_in(Blob(hb_face_reference_table(face, HB_TAG('C', 'O', 'L', 'R')))).empty();
    return has_colours ? std::make_shared<ColourGlyphs>(font) : nullptr;
}

ColourGlyphs::ColourGlyphs(hb_font_t* font) : font_(hb_font_reference(font)) {}

ColourGlyphs::~ColourGlyphs() = default;

const ColourGlyph& ColourGlyphs::glyph(unsigned index) const {
    const std::scoped_lock guard(lock_);
    const auto [entry, is_new] = glyphs_.try_emplace(index);
    ColourGlyph& glyph = entry->second;
    if (!is_new) return glyph;
    glyph.outline = glyph_outline(font_.get(), index);
    read_layers(index, glyph);
    try {
        if (glyph.is_blank()) read_drawing(index, glyph);
        if (glyph.is_blank()) read_bitmap(index, glyph);
    } catch (const Failure&) {
        glyph.png.clear(); // A damaged drawing falls back to the outline.
    }
    if (glyph.is_blank() && !glyph.outline.empty()) glyph.layers.push_back({glyph.outline});
    Path all;
    for (const ColourGlyph::Layer& layer : glyph.layers) all.append(layer.path);
    if (!all.empty()) glyph.box = all.bounds();
    return glyph;
}

void ColourGlyphs::read_layers(unsigned index, ColourGlyph& glyph) const {
    hb_face_t* face = hb_font_get_face(font_.get());
    unsigned count = hb_ot_color_glyph_get_layers(face, index, 0, nullptr, nullptr);
    std::vector<hb_ot_color_layer_t> layers(count);
    hb_ot_color_glyph_get_layers(face, index, 0, &count, layers.data());
    for (const hb_ot_color_layer_t& source : layers) {
        ColourGlyph::Layer layer{glyph_outline(font_.get(), source.glyph)};
        hb_color_t colour = 0;
        unsigned found = 1;
        hb_ot_color_palette_get_colors(face, 0, source.color_index, &found, &colour);
        if (found == 1) {
            layer.colour = {hb_color_get_red(colour) / 255.0, hb_color_get_green(colour) / 255.0,
                            hb_color_get_blue(colour) / 255.0, hb_color_get_alpha(colour) / 255.0};
        }
        if (!layer.path.empty()) glyph.layers.push_back(std::move(layer));
    }
}

void ColourGlyphs::read_drawing(unsigned index, ColourGlyph& glyph) const {
    hb_face_t* face = hb_font_get_face(font_.get());
    const Blob blob(hb_ot_color_glyph_reference_svg(face, index));
    const std::string_view bytes = bytes_in(blob);
    if (bytes.empty()) return;
    const double em = hb_face_get_upem(face);
    if (bytes.data() != document_start_) {
        document_ = std::make_unique<SvgDocument>("a glyph", bytes, Place());
        document_start_ = bytes.data();
    }
    SvgNode& root = document_->root;
    root.rename("g");
    const std::vector<double> view = svg_lengths(root.attribute("viewBox"));
    std::string markup = glyph_markup(*document_, index);
    if (view.size() == 4 && view[2] > 0) {
        markup = fmt::format(R"x(<g transform="scale({}) translate({} {})">{}</g>)x", em / view[2],
                             -view[0], -view[1], markup);
    }
    const Length unit = Length::from_pt(em);
    const Rect room{unit * -4, unit * -4, unit * 12, unit * 8};
    const auto roomy = glyph_picture(markup, room);
    const RsvgRectangle viewport{0, 0, roomy->width, roomy->height};
    RsvgRectangle ink{};
    rsvg_handle_get_geometry_for_layer(open_svg(*roomy).get(), nullptr, &viewport, &ink, nullptr,
                                       nullptr);
    if (!(ink.width > 0 && ink.height > 0)) return;
    const Rect box = Rect{room.x + Length::from_pt(ink.x), room.y + Length::from_pt(ink.y),
                          Length::from_pt(ink.width), Length::from_pt(ink.height)}
                         .grown(unit / 50);
    glyph.picture = glyph_picture(markup, box);
    glyph.box = Transform::scale(1 / em, 1 / em).apply(box);
}

void ColourGlyphs::read_bitmap(unsigned index, ColourGlyph& glyph) const {
    // A font without a size gives its largest bitmaps.
    const Owned<hb_font_t, hb_font_destroy> font(hb_font_create(hb_font_get_face(font_.get())));
    glyph.png = bytes_in(Blob(hb_ot_color_glyph_reference_png(font.get(), index)));
    hb_glyph_extents_t ink{};
    if (glyph.png.empty() || !hb_font_get_glyph_extents(font.get(), index, &ink)) return;
    const Point corner = font_point(ink.x_bearing, ink.y_bearing + ink.height);
    const Size size{Length::from_pt(ink.width), Length::from_pt(-ink.height)};
    glyph.box = to_size_one(font.get()).apply(Rect{corner.x, corner.y, size.width, size.height});
    glyph.picture = glyph_picture(
        fmt::format(R"(<image width="{}" height="{}" preserveAspectRatio="none" href="{}"/>)",
                    ink.width, -ink.height, data_uri("image/png", glyph.png)),
        {{}, {}, size.width, size.height});
}

} // namespace playproof::face
