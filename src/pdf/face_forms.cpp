#include "pdf/face_forms.hpp"

#include "base/terminal.hpp"
#include "pdf/image_splicer.hpp"

#include <cairo-pdf.h>
#include <fmt/core.h>

#include <cmath>

namespace playproof::pdf {
namespace {

/// Room round a face for its bleed and guides. Cairo is exact only on pages of whole points.
constexpr double form_margin = 10;

double form_side(Length side) { return std::ceil(side.pt()) + form_margin * 2; }

std::string paint_faces(const std::vector<const Layer*>& faces, render::PaintOptions options) {
    std::string bytes;
    const render::Surface surface(
        cairo_pdf_surface_create_for_stream(render::append_to_string, &bytes, 1, 1));
    cairo_surface_set_fallback_resolution(surface.get(), 600, 600);
    render::Painter painter(std::move(options));
    Progress progress("Drawing", static_cast<std::int64_t>(faces.size()));
    cairo_status_t status = CAIRO_STATUS_SUCCESS;
    for (const Layer* layer : faces) {
        const face::Face& face = *layer->face;
        cairo_pdf_surface_set_size(surface.get(), form_side(face.size.width),
                                   form_side(face.size.height));
        const render::Context context(cairo_create(surface.get()));
        cairo_translate(context.get(), form_margin, form_margin);
        if (layer->is_component) {
            painter.paint(context.get(), face, face::full_bleed);
        } else {
            painter.paint(context.get(), face.items);
        }
        cairo_show_page(context.get());
        if (status == CAIRO_STATUS_SUCCESS) status = cairo_status(context.get());
        progress.advance();
    }
    cairo_surface_finish(surface.get());
    if (status == CAIRO_STATUS_SUCCESS) status = cairo_surface_status(surface.get());
    if (status != CAIRO_STATUS_SUCCESS) {
        throw Failure(Code::cannot_draw,
                      fmt::format("cannot draw the PDF: {}", cairo_status_to_string(status)), {},
                      "print one deck at a time with --deck to find the font or picture at fault");
    }
    return bytes;
}

/// The page's own content stream, with the keys of a form.
Object form_of(Object page, Size face) {
    Object form = page.getKey("/Contents");
    Object keys = form.getDict();
    const double height = form_side(face.height);
    keys.replaceKey("/Type", Object::newName("/XObject"));
    keys.replaceKey("/Subtype", Object::newName("/Form"));
    keys.replaceKey("/BBox", page.getKey("/MediaBox"));
    keys.replaceKey("/Resources", page.getKey("/Resources"));
    keys.replaceKey("/Matrix", Object::parse(fmt::format("[1 0 0 -1 {} {}]", -form_margin,
                                                         height - form_margin)));
    return form;
}

} // namespace

FaceForms::FaceForms(std::span<const Document> documents, render::PaintOptions options) {
    const auto faces = find_distinct(documents);
    ImageSplicer splicer;
    options.stand_in = [&](const face::Picture& picture) { return splicer.stand_in(picture); };
    painted_ = paint_faces(faces, std::move(options));
    // Cairo repeats a key when a page shows one picture twice, which is harmless and goes here.
    file_.setSuppressWarnings(true);
    file_.processMemoryFile("faces", painted_.data(), painted_.size());
    splicer.splice(file_);
    Object pages = file_.getRoot().getKey("/Pages").getKey("/Kids");
    for (const Layer* layer : faces) {
        forms_.push_back(
            form_of(pages.getArrayItem(static_cast<int>(forms_.size())), layer->face->size));
    }
}

std::vector<const Layer*> FaceForms::find_distinct(std::span<const Document> documents) {
    std::vector<const Layer*> distinct;
    std::map<std::pair<std::uint64_t, bool>, std::size_t> by_look;
    for (const Document& document : documents) {
        for (const Page& page : document.pages) {
            for (const Layer& layer : page.layers) {
                const auto [entry, is_new] =
                    numbers_.try_emplace({layer.face.get(), layer.is_component});
                if (!is_new) continue;
                const auto [look, is_distinct] = by_look.try_emplace(
                    {face::fingerprint(*layer.face), layer.is_component}, distinct.size());
                if (is_distinct) distinct.push_back(&layer);
                entry->second = look->second;
            }
        }
    }
    return distinct;
}

std::size_t FaceForms::number_of(const Layer& layer) const {
    return numbers_.at({layer.face.get(), layer.is_component});
}

} // namespace playproof::pdf
