#include "face/shaped_line.hpp"

namespace playproof::face {

const cairo_font_options_t* unhinted_font_options() {
    static const auto options = [] {
        Owned<cairo_font_options_t, cairo_font_options_destroy> made(cairo_font_options_create());
        cairo_font_options_set_hint_style(made.get(), CAIRO_HINT_STYLE_NONE);
        cairo_font_options_set_hint_metrics(made.get(), CAIRO_HINT_METRICS_OFF);
        cairo_font_options_set_antialias(made.get(), CAIRO_ANTIALIAS_GRAY);
        return made;
    }();
    return options.get();
}

} // namespace playproof::face
