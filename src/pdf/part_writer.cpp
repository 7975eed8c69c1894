#include "pdf/part_writer.hpp"

#include "base/deflate.hpp"

#include <fmt/core.h>

namespace playproof::pdf {

const PartWriter::Written& PartWriter::written(const face::PdfSelection& selection) {
    Written& known = selections_[selection.fingerprint()];
    if (known.form != 0) return known;
    const auto guard = selection.file->lock();
    const face::SelectedContent content = face::selected_content(selection);
    ObjectCopier& copier = copiers_.try_emplace(selection.file.get(), file_).first->second;
    const std::string keys =
        fmt::format("/Type /XObject /Subtype /Form /BBox {} /Resources {} /Filter /FlateDecode",
                    face::box_text(content.box), copier.copied(content.resources));
    return known = {file_.add_stream(keys, deflated(content.operators)), content.to_page};
}

void PartWriter::write(int number, const face::PdfPart& part) {
    // As a page starts.
    constexpr const char* fresh_page =
        "0 g 0 G 1 w 0 J 0 j 10 M [] 0 d 0 Tc 0 Tw 100 Tz 0 TL 0 Ts 0 Tr";
    const Written& content = written(part.selection);
    const Rect& shown = part.shown;
    const Transform to_unit =
        content.to_page.then(Transform::move({-shown.x, -shown.bottom()}))
            .then(Transform::scale(1 / shown.width.pt(), -1 / shown.height.pt()));
    file_.write_stream(number,
                       fmt::format("/Type /XObject /Subtype /Form /BBox [0 0 1 1] "
                                   "/Resources << /XObject << /Part {} >> >>",
                                   reference(content.form)),
                       fmt::format("{} {} cm /Part Do", fresh_page, face::pdf_matrix(to_unit)));
}

} // namespace playproof::pdf
