#include "report/lab/html.hpp"

#include "base/embedded.hpp"
#include "base/owned.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <cmath>

namespace playproof {
EmbeddedFolder report_style();
}

namespace playproof::report {
namespace {

constexpr std::int64_t most_columns = 40;

Html span_between(std::string_view name, double from, double to, BarAxis axis) {
    const auto place = [&](double value) {
        return std::clamp((value - axis.from) / (axis.to - axis.from), 0.0, 1.0) * 100;
    };
    const double left = place(std::min(from, to));
    return tag(name, {},
               {{"style", fmt::format("left:{:.1f}%;width:{:.1f}%", left,
                                      place(std::max(from, to)) - left)}});
}

} // namespace

Html::Html(std::string_view text) : markup_(escape_markup(printable(text))) {}

Html Html::element(std::string_view name, const Html& content,
                   const std::vector<Attribute>& attributes) {
    std::vector<std::string> words = split(name, '.');
    const std::string kind = words.front();
    words.erase(words.begin());
    std::erase(words, "");
    Html html;
    html.markup_ = '<' + kind;
    if (!words.empty()) html.markup_ += fmt::format(" class=\"{}\"", join(words, " "));
    for (const Attribute& attribute : attributes) {
        html.markup_ += fmt::format(" {}=\"{}\"", attribute.name, Html(attribute.value).markup_);
    }
    html.markup_ += '>';
    if (kind != "img") html.markup_ += fmt::format("{}</{}>", content.markup_, kind);
    if (kind == "div" || kind == "tr" || kind == "p") html.markup_ += '\n';
    return html;
}

Html Html::page(const std::string& title, const Html& body, std::string_view more_style) {
    Html html;
    html.markup_ =
        fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Playproof, report format 1">
<title>{}</title>
<style>
{}{}</style>
</head>
<body><main>{}</main></body>
</html>
)",
                    Html(title).markup_, report_style().front().bytes, more_style, body.markup_);
    return html;
}

Html& Html::operator+=(const Html& other) {
    markup_ += other.markup_;
    return *this;
}

Html png_image(std::string_view png, std::string_view alt) {
    const auto* bytes = reinterpret_cast<const guchar*>(png.data());
    const Owned<gchar, g_free> letters(g_base64_encode(bytes, png.size()));
    return tag("img", {},
               {{"alt", std::string(alt)},
                {"src", fmt::format("data:image/png;base64,{}", letters.get())}});
}

Html panel(const Html& title, const Html& content) {
    return content.empty() ? Html() : tag("div.panel", tag("h3", title) + content);
}

Html panels(const Html& content) { return content.empty() ? Html() : tag("div.panels", content); }

Html html_table(const std::vector<std::vector<Html>>& rows) {
    if (rows.size() < 2) return {};
    Html head;
    for (const Html& cell : rows.front()) head += tag("th", cell, {{"scope", "col"}});
    Html body;
    for (const auto& row : std::span(rows).subspan(1)) {
        Html cells = tag("th", row.front(), {{"scope", "row"}});
        for (const Html& cell : std::span(row).subspan(1)) cells += tag("td", cell);
        body += tag("tr", cells);
    }
    return tag("div.scroll", tag("table", tag("thead", tag("tr", head)) + tag("tbody", body)));
}

Html track(const lab::Estimate& estimate, BarAxis axis, std::optional<double> mark,
           std::string_view tone) {
    Html parts = span_between("i.fill", 0, estimate.value, axis);
    if (mark) parts += span_between("i.mark", *mark, *mark, axis);
    parts += span_between("i.reach", estimate.low, estimate.high, axis);
    return tag(fmt::format("span.track.{}", tone), parts, {{"aria-hidden", "true"}});
}

Html bar_chart(const std::vector<Bar>& bars, BarAxis axis) {
    Html rows;
    for (const Bar& bar : bars) {
        const lab::BalanceFigure& figure = *bar.figure;
        const Html value =
            tag(figure.holds() ? "b" : "span", to_text(figure.estimate.value, figure.unit()));
        rows +=
            tag("span", bar.label) + track(figure.estimate, axis, figure.expected, bar.tone) +
            tag("span", value + " " + tag("small", interval_text(figure.estimate, figure.unit())),
                {{"title", lab::basis_text(figure)}});
    }
    return rows.empty() ? Html() : tag("div.bars", rows);
}

Html column_chart(const runs::Histogram& histogram, std::int64_t least, std::int64_t most) {
    if (histogram.empty()) return {};
    const std::int64_t step = (most - least) / most_columns + 1;
    std::vector<std::int64_t> heights(static_cast<std::size_t>((most - least) / step + 1));
    std::int64_t total = 0;
    for (const auto& [value, weight] : histogram) {
        const std::int64_t times = std::llround(weight.total());
        heights[static_cast<std::size_t>((std::clamp(value, least, most) - least) / step)] += times;
        total += times;
    }
    const auto tallest = static_cast<double>(std::ranges::max(heights));
    Html columns;
    std::int64_t from = least;
    for (const std::int64_t height : heights) {
        const std::string values =
            step == 1 ? thousands(from) : thousands(from) + " to " + thousands(from + step - 1);
        const double percent = height == 0 ? 0 : std::max(100 * height / tallest, 1.0);
        columns += tag(
            "i", {},
            {{"style", fmt::format("height:{:.1f}%", percent)},
             {"title", fmt::format("{}: {} of {}", values, thousands(height), thousands(total))}});
        from += step;
    }
    Html labels = tag("span", thousands(least));
    if (most - least >= 8) labels += tag("span", fmt::format("{:g}", (least + most) / 2.0));
    if (most > least) labels += tag("span", thousands(most));
    const std::string told =
        fmt::format("From {} to {}", histogram.begin()->first, histogram.rbegin()->first);
    return tag("div.columns", columns, {{"role", "img"}, {"aria-label", told}}) +
           tag("div.axis", labels);
}

Html figure_cell(const lab::Estimate& estimate, runs::FigureUnit unit, std::int64_t usual_games) {
    Html cell = Html(to_text(estimate.value, unit)) + tag("small", interval_text(estimate, unit));
    if (estimate.games != usual_games) cell += tag("small", counted(estimate.games, "game"));
    return cell;
}

} // namespace playproof::report
