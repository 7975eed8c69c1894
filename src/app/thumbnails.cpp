#include "app/thumbnails.hpp"

#include "base/parallel.hpp"
#include "render/png.hpp"

#include <algorithm>

namespace playproof::app {

std::vector<std::string> draw_thumbnails(const std::vector<layout::FaceRequest>& faces,
                                         double longest_side, layout::Composer& composer,
                                         int jobs) {
    std::vector<render::Painter> painters(static_cast<std::size_t>(jobs));
    std::vector<std::optional<layout::Composer>> composers(painters.size());
    std::vector<std::string> files(faces.size());
    parallel_for(faces.size(), jobs, [&](std::size_t at, int worker) {
        if (!composers[worker]) composers[worker] = composer.another();
        try {
            const face::FacePtr face = composers[worker]->face(faces[at]);
            if (!face) return;
            const double dpi = longest_side / std::max(face->size.width, face->size.height).in();
            files[at] = render::png_of(painters[worker], *face, {.dpi = dpi, .cut_out = true});
        } catch (const Failure&) {
            files[at].clear();
        }
    });
    return files;
}

} // namespace playproof::app
