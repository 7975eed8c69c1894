#pragma once

#include "lab/figures.hpp"
#include "lab/recording/metric_sums.hpp"

// The pieces of the report's page. Charts are boxes and text that CSS lays out, so that they suit
// any width and need no script.

namespace playproof::report {

/// Markup. Text becomes markup only by being escaped, so that a user's words cannot be taken for
/// it.
class Html {
public:
    Html() = default;
    Html(std::string_view text);
    Html(const std::string& text) : Html(std::string_view(text)) {}
    Html(const char* text) : Html(std::string_view(text)) {}

    struct Attribute {
        std::string_view name;
        std::string value;
    };

    /// `name` may have classes, as in "div.panel.small".
    static Html element(std::string_view name, const Html& content,
                        const std::vector<Attribute>& attributes = {});
    /// `more_style` is CSS of our own, never a user's.
    static Html page(const std::string& title, const Html& body, std::string_view more_style = {});

    Html& operator+=(const Html& other);
    friend Html operator+(Html left, const Html& right) { return left += right; }

    bool empty() const { return markup_.empty(); }
    const std::string& markup() const { return markup_; }

private:
    std::string markup_;
};

inline Html tag(std::string_view name, const Html& content = {},
                const std::vector<Html::Attribute>& attributes = {}) {
    return Html::element(name, content, attributes);
}

/// A PNG file, inside the page.
Html png_image(std::string_view png, std::string_view alt);
/// Nothing, if it has no content.
Html panel(const Html& title, const Html& content);
Html panels(const Html& content);
/// The first row and the first column are headings.
Html html_table(const std::vector<std::vector<Html>>& rows);

struct BarAxis {
    double from = 0, to = 1;
};

/// A bar from zero to the figure, with its interval, and a dashed line at `mark`.
/// `tone` is "", "plain", "good" or "concern".
Html track(const lab::Estimate& estimate, BarAxis axis, std::optional<double> mark,
           std::string_view tone);

struct Bar {
    Html label;
    const lab::BalanceFigure* figure = nullptr;
    std::string_view tone;
};

/// A row for each, with a mark where the figure has an expected value.
Html bar_chart(const std::vector<Bar>& bars, BarAxis axis = {});
/// Of the values from `least` to `most`, so that several can share an axis.
Html column_chart(const runs::Histogram& histogram, std::int64_t least, std::int64_t most);

/// The figure, over its interval, and over its games unless they are `usual_games`.
Html figure_cell(const lab::Estimate& estimate, runs::FigureUnit unit,
                 std::int64_t usual_games = 0);

} // namespace playproof::report
