#include "pdf/face_forms.hpp"

#include "base/terminal.hpp"
#include "face/pdf/pdf_part.hpp"
#include "pdf/object_copier.hpp"

#include <cairo-pdf.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::pdf {
namespace {

/// Room round a face for its bleed and guides. Cairo is exact only on pages of whole points.
constexpr double form_margin = 10;
/// Cairo and qpdf hold some 15 kB for each face. A batch has its own subsets of the fonts.
constexpr std::size_t faces_in_a_batch = 2'000;

double form_side(Length side) { return std::ceil(side.pt()) + form_margin * 2; }

void check_painted(cairo_status_t status) {
    if (status == CAIRO_STATUS_SUCCESS) return;
    throw Failure(Code::cannot_draw,
                  fmt::format("cannot draw the PDF: {}", cairo_status_to_string(status)), {},
                  "print one deck at a time with --deck to find the font or picture at fault");
}

void paint_page(cairo_surface_t* surface, render::Painter& painter, const Layer& layer) {
    const face::FacePtr face = face::made_in_full(layer.face);
    cairo_pdf_surface_set_size(surface, form_side(face->size.width), form_side(face->size.height));
    const render::Context context(cairo_create(surface));
    cairo_translate(context.get(), form_margin, form_margin);
    if (layer.is_component) {
        painter.paint(context.get(), *face, face::full_bleed);
    } else {
        painter.paint(context.get(), face->items);
    }
    cairo_show_page(context.get());
    check_painted(cairo_status(context.get()));
}

/// The page's own content stream, with the keys of a form. That of a card says so, which lets the
/// file be laid out again exactly.
int copy_as_form(ObjectCopier& copier, Object page, const Layer& layer) {
    const face::Face& face = *layer.face;
    std::string keys = fmt::format(
        "/Type /XObject /Subtype /Form /BBox {} /Matrix [1 0 0 -1 {} {}] /Resources {} ",
        page.getKey("/MediaBox").unparse(), -form_margin, form_side(face.size.height) - form_margin,
        copier.copied(page.getKey("/Resources")));
    if (layer.is_component) {
        keys += fmt::format("{} << /Trim {} /Shape /{} >> ", face::own_card_key,
                            face::box_text(face.trim()), face.shape.name());
    }
    return copier.add_stream(keys, page.getKey("/Contents"));
}

} // namespace

FaceForms::FaceForms(std::span<const Document> documents) {
    std::map<std::pair<std::uint64_t, bool>, std::size_t> by_look;
    for (std::size_t document = 0; document < documents.size(); ++document) {
        for (const Page& page : documents[document].pages) {
            for (const Layer& layer : page.layers) {
                const auto [entry, is_new] =
                    positions_.try_emplace({layer.face.get(), layer.is_component});
                if (is_new) {
                    const auto [look, is_distinct] = by_look.try_emplace(
                        {face::fingerprint(*layer.face), layer.is_component}, faces_.size());
                    if (is_distinct) faces_.push_back({&layer});
                    entry->second = look->second;
                }
                Distinct& face = faces_[entry->second];
                face.magnification = std::max(face.magnification, layer.transform.magnification());
                face.numbers.try_emplace(document);
            }
        }
    }
}

void FaceForms::write(std::span<FileWriter> files, render::PaintOptions options,
                      ImageSplicer& images) {
    const Distinct* in_hand = nullptr;
    options.stand_in = [&](const face::ImageItem& image, render::PictureUse use) {
        use.size = {use.size.width * in_hand->magnification,
                    use.size.height * in_hand->magnification};
        for (const auto& [document, number] : in_hand->numbers)
            images.add_use(image.picture, use, document);
        return images.stand_in(image);
    };
    render::Painter painter(std::move(options));
    Progress progress("Drawing", std::ssize(faces_));
    for (std::size_t first = 0; first < faces_.size(); first += faces_in_a_batch) {
        const auto batch =
            std::span(faces_).subspan(first, std::min(faces_in_a_batch, faces_.size() - first));
        std::string painted;
        const render::Surface surface(
            cairo_pdf_surface_create_for_stream(render::append_to_string, &painted, 1, 1));
        cairo_surface_set_fallback_resolution(surface.get(), render::fallback_dpi,
                                              render::fallback_dpi);
        for (const Distinct& face : batch) {
            in_hand = &face;
            paint_page(surface.get(), painter, *face.layer);
            progress.advance();
        }
        cairo_surface_finish(surface.get());
        check_painted(cairo_surface_status(surface.get()));
        copy_forms(painted, batch, files, images);
    }
}

void FaceForms::copy_forms(const std::string& painted, std::span<Distinct> faces,
                           std::span<FileWriter> files, ImageSplicer& images) {
    QPDF source;
    // Cairo repeats a key when a page shows one picture twice, which is harmless and goes here.
    source.setSuppressWarnings(true);
    source.processMemoryFile("faces", painted.data(), painted.size());
    std::vector<ObjectCopier> copiers;
    for (FileWriter& file : files) {
        copiers.emplace_back(file, [&images, document = copiers.size()](const Object& object) {
            return images.number_for(object, document);
        });
    }
    Object pages = source.getRoot().getKey("/Pages").getKey("/Kids");
    int page = 0;
    for (Distinct& face : faces) {
        for (auto& [document, number] : face.numbers) {
            number = copy_as_form(copiers[document], pages.getArrayItem(page), *face.layer);
        }
        ++page;
    }
}

int FaceForms::form_of(const Layer& layer, std::size_t document) const {
    return faces_[positions_.at({layer.face.get(), layer.is_component})].numbers.at(document);
}

} // namespace playproof::pdf
