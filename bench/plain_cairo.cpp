// The baseline of bench/print and bench/export: the deck of bench/make-deck, drawn straight with
// Cairo, Pango and librsvg. It checks nothing, and loads each picture once.
// Usage, in the deck's folder: plain_cairo CARDS [png]

#include <cairo-pdf.h>
#include <librsvg/rsvg.h>
#include <pango/pangocairo.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace {

constexpr double mm = 72 / 25.4;

std::map<std::string, cairo_surface_t*> pictures;
std::map<std::string, RsvgHandle*> icons;

void draw_icon(cairo_t* page, const std::string& file, RsvgRectangle box) {
    RsvgHandle*& icon = icons[file];
    if (!icon) icon = rsvg_handle_new_from_file(file.c_str(), nullptr);
    rsvg_handle_render_document(icon, page, &box, nullptr);
}

void draw_art(cairo_t* page, const std::string& file) {
    cairo_surface_t*& art = pictures[file];
    if (!art) art = cairo_image_surface_create_from_png(file.c_str());
    cairo_save(page);
    cairo_translate(page, 3.8 * mm, 12.9 * mm);
    cairo_scale(page, 55.9 * mm / 825, 40.6 * mm / 600);
    cairo_set_source_surface(page, art, 0, 0);
    cairo_paint(page);
    cairo_restore(page);
}

/// An em space keeps room for each icon, which is then drawn over it.
void draw_text(cairo_t* page, std::string markup, const char* font, double x, double y) {
    static PangoLayout* layout = pango_cairo_create_layout(page);
    const std::string room = "\u2003";
    std::vector<std::string> files;
    for (const std::string name : {"sword", "coin"}) {
        const auto at = markup.find(':' + name + ':');
        if (at == std::string::npos) continue;
        markup.replace(at, name.size() + 2, room);
        files.push_back("icons/" + name + ".svg");
    }
    PangoFontDescription* description = pango_font_description_from_string(font);
    pango_layout_set_font_description(layout, description);
    pango_font_description_free(description);
    pango_layout_set_width(layout, pango_units_from_double(54.7 * mm));
    pango_layout_set_markup(layout, markup.c_str(), -1);
    cairo_move_to(page, x * mm, y * mm);
    pango_cairo_show_layout(page, layout);
    const std::string text = pango_layout_get_text(layout);
    std::size_t at = 0;
    for (const std::string& file : files) {
        at = text.find(room, at + 1);
        PangoRectangle place;
        pango_layout_index_to_pos(layout, static_cast<int>(at), &place);
        draw_icon(page, file,
                  {x * mm + pango_units_to_double(place.x),
                   y * mm + pango_units_to_double(place.y) + 2, 9, 9});
    }
}

void draw_card(cairo_t* page, const std::string& row) {
    std::istringstream cells(row);
    std::string title, cost, art, icon, rules;
    for (std::string* cell : {&title, &cost, &art, &icon}) std::getline(cells, *cell, ',');
    std::getline(cells.ignore(), rules, '"');
    cairo_rectangle(page, 1.9 * mm, 1.9 * mm, 59.7 * mm, 85.1 * mm);
    cairo_set_source_rgb(page, 0.95, 0.92, 0.84);
    cairo_fill_preserve(page);
    cairo_set_source_rgb(page, 0.13, 0.13, 0.27);
    cairo_stroke(page);
    cairo_arc(page, 7.45 * mm, 7.65 * mm, 3.55 * mm, 0, 2 * G_PI);
    cairo_fill(page);
    draw_art(page, art);
    draw_icon(page, icon, {53.2 * mm, 4.4 * mm, 6.4 * mm, 6.4 * mm});
    draw_text(page, title, "Noto Serif Bold 10px", 12, 5.2);
    draw_text(page, rules, "Noto Sans 9px", 4.4, 56);
    cairo_set_source_rgb(page, 1, 1, 1);
    draw_text(page, cost, "Noto Sans Bold 13px", 6.1, 4.4);
}

/// At 300 dpi, with bleed.
bool write_png(const std::string& row, const std::string& file) {
    cairo_surface_t* image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 825, 1125);
    cairo_t* card = cairo_create(image);
    cairo_set_source_rgb(card, 1, 1, 1);
    cairo_paint(card);
    cairo_translate(card, 37.5, 37.5);
    cairo_scale(card, 300.0 / 72, 300.0 / 72);
    draw_card(card, row);
    const bool written = cairo_surface_write_to_png(image, file.c_str()) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(card);
    cairo_surface_destroy(image);
    return written;
}

} // namespace

int main(int count, char** arguments) {
    std::ifstream table(std::string("cards") + (count > 1 ? arguments[1] : "") + ".csv");
    std::string row;
    if (!std::getline(table, row)) return 2;
    if (count > 2) {
        std::filesystem::create_directory("out");
        for (int card = 0; std::getline(table, row); ++card) {
            if (!write_png(row, "out/" + std::to_string(card) + ".png")) return 1;
        }
        return 0;
    }
    cairo_surface_t* document = cairo_pdf_surface_create("plain.pdf", 210 * mm, 297 * mm);
    cairo_t* page = cairo_create(document);
    for (int card = 0; std::getline(table, row); ++card) {
        cairo_save(page);
        cairo_translate(page, (9.75 + card % 3 * 63.5) * mm, (15.15 + card / 3 % 3 * 88.9) * mm);
        draw_card(page, row);
        cairo_restore(page);
        if (card % 9 == 8) cairo_show_page(page);
    }
    cairo_surface_finish(document);
    return cairo_status(page) == CAIRO_STATUS_SUCCESS ? 0 : 1;
}
