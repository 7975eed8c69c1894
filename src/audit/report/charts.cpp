#include "audit/report/charts.hpp"

#include "audit/wording.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::audit {
namespace {

constexpr std::size_t most_columns_in_a_chart = 14;
constexpr std::size_t most_characters_under_columns = 36;
constexpr std::size_t most_dots = 400;
constexpr std::size_t most_dots_named = 6;

Html::Attribute style(std::string_view property, double share) {
    return {"style", fmt::format("{}:{:.1f}%", property, 100 * share)};
}

Html bar_of(double share, std::string_view tone) {
    return tag(fmt::format("span.track.{}", tone), tag("i.fill", {}, {style("width", share)}),
               {{"aria-hidden", "true"}});
}

Html bars_of(const std::vector<Bucket>& buckets, double most, int total) {
    Html rows;
    for (const Bucket& bucket : buckets) {
        const bool is_rest = bucket.kind == Bucket::Kind::others;
        const double percent = 100.0 * bucket.cards / total;
        const std::string share =
            percent > 0 && percent < 0.5 ? "<1%" : fmt::format("{:.0f}%", percent);
        rows += tag("span", bucket.label) + bar_of(bucket.cards / most, is_rest ? "plain" : "") +
                tag("span", Html(thousands(bucket.cards)) + tag("small", share));
    }
    return tag("div.bars.counts", rows);
}

Html columns_of(const std::vector<Bucket>& buckets, double most) {
    Html columns;
    for (const Bucket& bucket : buckets) {
        const Html column = tag("small", thousands(bucket.cards)) +
                            tag(bucket.value.is_number() ? "i" : "i.plain", {},
                                {style("height", 0.85 * bucket.cards / most)});
        columns += tag("span", tag("span", column) + tag("b", bucket.label));
    }
    return tag("div.curve", columns);
}

/// The marks that are off the line, and an even sample of the others.
std::vector<const CostLine::Mark*> marks_to_draw(const CostLine& line) {
    std::vector<const CostLine::Mark*> marks;
    std::size_t off = 0;
    const std::size_t stride = line.marks.size() / most_dots + 1;
    for (std::size_t at = 0; at < line.marks.size(); ++at) {
        const CostLine::Mark& mark = line.marks[at];
        if (mark.is_off ? ++off <= most_dots : at % stride == 0) marks.push_back(&mark);
    }
    return marks;
}

} // namespace

Html spread_chart(const Spread& spread, int total) {
    std::vector<Bucket> buckets = spread.buckets;
    std::erase_if(buckets, [](const Bucket& bucket) { return bucket.kind == Bucket::Kind::blank; });
    if (buckets.empty()) return {};
    const int most = std::ranges::max(buckets, {}, &Bucket::cards).cards;
    std::size_t widest = thousands(most).size() * 3 / 4;
    for (const Bucket& bucket : buckets) widest = std::max(widest, display_width(bucket.label));
    const bool has_room = buckets.size() <= most_columns_in_a_chart &&
                          widest * buckets.size() <= most_characters_under_columns;
    return spread.numbers && has_room ? columns_of(buckets, most) : bars_of(buckets, most, total);
}

Html cross_chart(const Cross& cross) {
    int most = 1;
    for (const std::vector<int>& row : cross.cards) most = std::max(most, std::ranges::max(row));
    Html head = tag("th", brief(cross.rows->label), {{"scope", "col"}});
    Html totals = tag("th", "All", {{"scope", "row"}});
    for (const Bucket& bucket : cross.column_buckets) {
        head += tag("th", bucket.label, {{"scope", "col"}});
        totals += tag("td", thousands(bucket.cards));
    }
    head += tag("th", "All", {{"scope", "col"}});
    if (!cross.means.empty()) head += tag("th", "Mean", {{"scope", "col"}});
    totals += tag("td", Html(), {{"colspan", cross.means.empty() ? "1" : "2"}});
    Html body;
    for (std::size_t at = 0; at < cross.row_buckets.size(); ++at) {
        Html cells = tag("th", cross.row_buckets[at].label, {{"scope", "row"}});
        for (const int cards : cross.cards[at]) {
            cells += cards == 0 ? tag("td.none", "·")
                                : tag("td.heat", thousands(cards),
                                      {style("--heat", 0.15 + 0.85 * cards / most)});
        }
        cells += tag("td", thousands(cross.row_buckets[at].cards));
        if (!cross.means.empty())
            cells += tag("td", cross.means[at] ? mean_text(*cross.means[at]) : "");
        body += tag("tr", cells);
    }
    return tag("div.scroll", tag("table.cross", tag("thead", tag("tr", head)) + tag("tbody", body) +
                                                    tag("tfoot", tag("tr", totals))));
}

Html line_chart(const CostLine& line) {
    double low = line.marks.front().cost;
    double high = low;
    for (const CostLine::Mark& mark : line.marks) {
        low = std::min({low, mark.cost, mark.expected});
        high = std::max({high, mark.cost, mark.expected});
    }
    const double step = round_step((high - low) / 8);
    low = std::floor(low / step) * step;
    const auto steps = std::llround(std::ceil((high - low) / step));
    const double range = static_cast<double>(steps) * step;
    const auto share = [&](double cost) { return (cost - low) / range; };
    Html plot = tag("i.band", {}, {style("--off", line.tolerance / range)}) + tag("i.line");
    for (std::int64_t tick = 0; tick <= steps; ++tick) {
        const double cost = low + static_cast<double>(tick) * step;
        plot += tag("small.x", number_text(cost), {style("left", share(cost))}) +
                tag("small.y", number_text(cost), {style("bottom", share(cost))});
    }
    const auto off =
        static_cast<std::size_t>(std::ranges::count(line.marks, true, &CostLine::Mark::is_off));
    for (const CostLine::Mark* mark : marks_to_draw(line)) {
        const std::string name = title_of(*mark->card);
        const Html label =
            mark->is_off && off <= most_dots_named
                ? tag(share(mark->expected) > 0.6 ? "b.before" : "b", brief(name, 20))
                : Html();
        plot += tag(mark->is_off ? "span.off" : "span", label,
                    {{"style", fmt::format("left:{:.1f}%;bottom:{:.1f}%",
                                           100 * share(mark->expected), 100 * share(mark->cost))},
                     {"title", fmt::format("{}: costs {}, and {} by the line", name,
                                           number_text(mark->cost), mean_text(mark->expected))}});
    }
    const std::string told =
        fmt::format("{} of {} far from the line", off, counted(std::ssize(line.marks), "design"));
    return tag("small", "↑ what a card costs") +
           tag("div.plot", plot, {{"role", "img"}, {"aria-label", told}}) +
           tag("small.across", "what its numbers would cost →");
}

Html odds_chart(const CheckedOdds& checked) {
    const Odds& odds = checked.odds;
    Html rows;
    for (int turn = 1; turn <= odds.draw.turns; ++turn) {
        const double chance = odds.by_turn[turn - 1];
        const char* tone = turn < odds.draw.turns        ? "plain"
                           : checked.must.allows(chance) ? "good"
                                                         : "concern";
        const std::string label =
            odds.draw.turns > 1 ? fmt::format("Turn {}", turn) : counted(odds.draw.cards, "card");
        rows += tag("span", label) + bar_of(chance, tone) + tag("span", chance_text(chance));
    }
    return tag("div.bars.counts", rows);
}

} // namespace playproof::audit
