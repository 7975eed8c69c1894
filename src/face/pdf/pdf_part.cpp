#include "face/pdf/pdf_part.hpp"

#include "base/fingerprint.hpp"
#include "face/pdf/pdf_pixels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::face {
namespace {

/// What a part counts as, for those who need a number of pixels.
constexpr double nominal_dpi = 600;
constexpr double longest_drawn_side = 8'000;

Fingerprint& add_box(Fingerprint& hash, const Rect& box) {
    for (const Length each : {box.x, box.y, box.width, box.height})
        hash.add(static_cast<std::uint64_t>(std::llround(each.pt() * 1000)));
    return hash;
}

bool is_selected(const Mark& mark, const PdfSelection& selection) {
    const Rect box = mark.box.grown(mark.slack);
    if (!touches(box, selection.card.grown(selection.reach - 0.02_mm))) return false;
    if (selection.drops_cut_marks && is_cut_mark(mark, selection.card)) return false;
    return selection.rim == Length() || (mark.kind != Mark::Kind::text &&
                                         !lies_inside(box, selection.card.grown(-selection.rim)));
}

/// For each step, whether it paints something that is wanted.
std::vector<bool> wanted_steps(const PageContent& page, const PdfSelection& selection) {
    std::vector<bool> wanted(page.steps.size() + 1);
    for (const Mark& mark : page.marks) {
        if (!wanted[mark.step] && is_selected(mark, selection)) wanted[mark.step] = true;
    }
    bool leads_on = false;
    for (std::size_t at = page.steps.size(); at-- > 0;) {
        const Step::Kind kind = page.steps[at].kind;
        if (kind != Step::Kind::paint && kind != Step::Kind::paint_on) continue;
        wanted[at] = wanted[at] || leads_on;
        leads_on = wanted[at] && kind == Step::Kind::paint_on;
    }
    return wanted;
}

/// Those, with the settings that they rest on. What is saved and restored round none is left out.
std::vector<const Step*> kept_steps(const PageContent& page, const std::vector<bool>& wanted) {
    std::vector<const Step*> kept;
    std::vector<std::size_t> saves;
    std::size_t painted_up_to = 0;
    for (std::size_t at = 0; at < page.steps.size(); ++at) {
        const Step& step = page.steps[at];
        const bool paints = step.kind == Step::Kind::paint || step.kind == Step::Kind::paint_on;
        if (paints && !wanted[at]) continue;
        if (step.kind == Step::Kind::save) saves.push_back(kept.size());
        kept.push_back(&step);
        if (wanted[at]) painted_up_to = kept.size();
        if (step.kind != Step::Kind::restore) continue;
        if (painted_up_to <= saves.back()) kept.resize(saves.back());
        saves.pop_back();
    }
    return kept;
}

PdfObject resources_for(const PageContent& page, const std::vector<const Step*>& steps) {
    PdfObject all = PdfObject::newDictionary();
    // It may hold the default spaces too, which no operator names.
    all.replaceKey("/ColorSpace", entry_of(page.resources, "/ColorSpace"));
    for (const Step* step : steps) {
        if (!step->category || step->category == std::string_view("/ColorSpace")) continue;
        if (*step->category == '\0') return page.resources;
        if (!all.hasKey(step->category)) all.replaceKey(step->category, PdfObject::newDictionary());
        all.getKey(step->category)
            .replaceKey(step->name, entry_of(entry_of(page.resources, step->category), step->name));
    }
    return all;
}

std::shared_ptr<Picture> blank_part(const PdfPart& part, double dpi) {
    auto picture = std::make_shared<Picture>();
    const PdfSelection& from = part.selection;
    picture->path = fmt::format("{}, page {}", from.file->path().string(), from.page);
    picture->width = std::max(1.0, std::round(part.shown.width.in() * dpi));
    picture->height = std::max(1.0, std::round(part.shown.height.in() * dpi));
    Fingerprint hash;
    picture->fingerprint = add_box(hash.add(from.fingerprint()), part.shown).number();
    return picture;
}

} // namespace

std::uint64_t PdfSelection::fingerprint() const {
    Fingerprint hash;
    hash.add(file->fingerprint()).add(static_cast<std::uint64_t>(page)).add(drops_cut_marks);
    return add_box(add_box(hash, card), {reach, rim, {}, {}}).number();
}

SelectedContent selected_content(const PdfSelection& selection) {
    const std::shared_ptr<const PageContent> page = selection.file->page(selection.page);
    SelectedContent content{.to_page = page->to_page};
    const auto own = std::ranges::find_if(page->own_cards, [&](const OwnCard& card) {
        return coincide(card.trim, selection.card, 0.1_mm);
    });
    if (own != page->own_cards.end()) {
        content = {"/Card Do", PdfObject::parse("<< /XObject << >> >>"), own->to_page};
        content.resources.getKey("/XObject").replaceKey("/Card", own->form);
    } else {
        std::vector<bool> wanted = wanted_steps(*page, selection);
        for (const OwnCard& card : page->own_cards) wanted[card.step] = true;
        const std::vector<const Step*> steps = kept_steps(*page, wanted);
        int unrestored = 0;
        for (const Step* step : steps) {
            content.operators.append(page->operators, step->begin, step->end - step->begin) += ' ';
            unrestored += (step->kind == Step::Kind::save) - (step->kind == Step::Kind::restore);
        }
        for (; unrestored > 0; --unrestored) content.operators += "Q ";
        content.resources = resources_for(*page, steps);
    }
    content.box = content.to_page.inverse().apply(selection.card.grown(selection.reach + 1_mm));
    return content;
}

std::string pdf_matrix(const Transform& map) {
    return fmt::format("{:.9f} {:.9f} {:.9f} {:.9f} {:.6f} {:.6f}", map.xx, map.yx, map.xy, map.yy,
                       map.shift.x.pt(), map.shift.y.pt());
}

std::string box_text(const Rect& box) {
    return fmt::format("[{:.4f} {:.4f} {:.4f} {:.4f}]", box.x.pt(), box.y.pt(), box.right().pt(),
                       box.bottom().pt());
}

PicturePtr picture_of_part(PdfPart given) {
    const auto part = std::make_shared<const PdfPart>(std::move(given));
    const Length longest = std::max(part->shown.width, part->shown.height);
    const std::shared_ptr<Picture> picture =
        blank_part(*part, std::min(nominal_dpi, longest_drawn_side / longest.in()));
    picture->format = Picture::Format::pdf;
    picture->pdf = part;
    picture->make_pixels = [part, width = picture->width,
                            height = picture->height](double needed, const PixelStore& store) {
        const auto pixels = [&](double side) {
            return static_cast<int>(std::max(1.0, std::ceil(side * std::min(needed, 1.0))));
        };
        draw_pdf_part(*part, pixels(width), pixels(height),
                      store(pixels(width), pixels(height), false));
    };
    return picture;
}

PicturePtr picture_of_scan(const PdfPart& part, double dpi) {
    const std::shared_ptr<Picture> picture = blank_part(part, dpi);
    // As which it is best stored.
    picture->format = Picture::Format::jpeg;
    picture->make_pixels = [part, dpi, width = static_cast<int>(picture->width),
                            height = static_cast<int>(picture->height)](double /*needed*/,
                                                                        const PixelStore& store) {
        const auto page = drawn_page(part.selection.file, part.selection.page, dpi);
        const auto left = static_cast<int>(std::lround(part.shown.x.in() * dpi));
        const auto top = static_cast<int>(std::lround(part.shown.y.in() * dpi));
        std::uint32_t* out = store(width, height, false);
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) *out++ = page->nearest(left + x, top + y);
        }
    };
    return picture;
}

} // namespace playproof::face
