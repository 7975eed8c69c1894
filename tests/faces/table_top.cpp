#include "faces/table_top.hpp"

#include "app/preflight.hpp"
#include "base/diagnostic_output.hpp"
#include "base/text.hpp"
#include "render/pictures.hpp"
#include "render/png.hpp"

#include <fmt/core.h>

namespace playproof::test {

TableTop::TableTop(std::string_view layout, std::string_view cards, std::string_view more) {
    folder_.write("card.toml", layout);
    folder_.write("game.toml",
                  fmt::format("[[deck]]\nid = \"deck\"\nlayout = \"card.toml\"\ncards = [{}]\n{}\n",
                              cards, more));
}

void TableTop::write_png(const fs::path& name, int width, int height, unsigned colour) const {
    const render::Surface image = render::blank_image(CAIRO_FORMAT_RGB24, width, height);
    const render::Context context(cairo_create(image.get()));
    render::set_colour(context.get(), face::Colour::rgb(colour));
    cairo_paint(context.get());
    folder_.write(name, render::encode_png(image.get(), 300));
}

Diagnostics TableTop::findings() {
    Diagnostics diagnostics;
    if (const auto project = app::open_project({.game = folder_.path()}, diagnostics))
        app::preflight(*project, diagnostics);
    return diagnostics;
}

std::string TableTop::report() { return to_text(findings()); }

layout::Composer& TableTop::composer() {
    if (composer_) return *composer_;
    Diagnostics diagnostics;
    project_ = app::open_project({.game = folder_.path()}, diagnostics);
    REQUIRE_MESSAGE(project_.has_value(), to_text(diagnostics));
    return composer_.emplace(project_->game);
}

face::FacePtr TableTop::face(std::size_t card, const std::string& language, int copy) {
    const Deck& deck = composer().game().decks.front();
    return composer().face({&deck, &deck.cards.at(card), layout::Side::front, language, copy});
}

Strings TableTop::lines(std::size_t card, const std::string& language) {
    Strings found;
    for (const face::Leaf& leaf : leaves(*face(card, language))) {
        if (const auto* text = std::get_if<face::TextItem>(&leaf.item->what)) {
            found.emplace_back(trim(text->text()));
        } else if (const auto* image = std::get_if<face::ImageItem>(&leaf.item->what)) {
            found.push_back(':' + image->picture->path.stem().string() + ':');
        }
    }
    return found;
}

std::vector<face::Leaf> TableTop::drawn(std::string_view id, std::size_t card) {
    std::vector<face::Leaf> found = leaves(*face(card));
    std::erase_if(found, [&](const face::Leaf& leaf) { return leaf.item->origin->element != id; });
    return found;
}

Raster TableTop::raster(const render::PaintOptions& options, Length bleed) {
    render::Painter painter(options);
    const render::Surface image = render::rasterise(painter, *face(), {.dpi = 254, .bleed = bleed});
    cairo_surface_flush(image.get());
    Raster result{cairo_image_surface_get_width(image.get()),
                  cairo_image_surface_get_height(image.get()), 254};
    const auto* pixels =
        reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(image.get()));
    for (int index = 0; index < result.width * result.height; ++index) {
        for (const unsigned shift : {16U, 8U, 0U})
            result.rgb += static_cast<char>(pixels[index] >> shift);
    }
    return result;
}

Pdf TableTop::printed(Strings flags) const {
    flags.insert(flags.begin(), {"print", ".", "-o", "out", "--only", "cards"});
    const Run run = run_playproof(flags, folder_.path());
    REQUIRE_MESSAGE(run.exit_code == 0, run.err);
    return Pdf(folder_ / "out/cards.pdf");
}

bool is_near(Length a, Length b) { return std::abs((a - b).mm()) <= 0.05; }

bool is_near(const Rect& a, const Rect& b) {
    return is_near(a.x, b.x) && is_near(a.y, b.y) && is_near(a.width, b.width) &&
           is_near(a.height, b.height);
}

} // namespace playproof::test

doctest::String
doctest::StringMaker<std::vector<std::string>>::convert(const std::vector<std::string>& strings) {
    return ('[' + playproof::join(strings, " | ") + ']').c_str();
}
