#include "typeset/line_planner.hpp"

#include "base/text.hpp"
#include "typeset/fonts.hpp"
#include "typeset/hyphenation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace playproof::typeset {
namespace {

/// Times what a line can comfortably give. A line that would need more is left short, so that no
/// space is ever much over twice its width.
constexpr double most_stretch = 3;
constexpr double most_squeeze = 0.3;
constexpr double divider_pitch = 0.6;
constexpr int most_skipped_lines = 400;
constexpr std::size_t most_breaks_in_a_line = 1'000;
/// Ways to reach one break that are kept, where they end on different lines.
constexpr std::size_t most_rival_ways = 4;

// What the search weighs against the square of a line's badness.
constexpr double line_cost = 3'000, hyphen_cost = 4'000, second_hyphen_cost = 20'000;
constexpr double lone_word_cost = 8'000, split_cost = 1e9, overfull_cost = 1e12;

std::vector<RichText> typed_lines(const RichText& text) {
    std::vector<RichText> lines(1);
    for (const Span& span : text) {
        const std::vector<std::string> parts = split(span.text, '\n');
        if (span.icon) lines.back().push_back(span);
        for (std::size_t index = 0; !span.icon && index < parts.size(); ++index) {
            if (index > 0) lines.emplace_back();
            if (parts[index].empty()) continue;
            lines.back().emplace_back(span).text = parts[index];
        }
    }
    return lines;
}

std::size_t span_holding(const MeasuredText& measured, std::size_t offset) {
    const auto& starts = measured.span_starts;
    return static_cast<std::size_t>(std::ranges::upper_bound(starts, offset) - starts.begin()) - 1;
}

RichText words_between(const RichText& spans, const MeasuredText& measured, std::size_t from,
                       std::size_t to) {
    RichText words;
    if (from >= to) return words;
    for (std::size_t index = span_holding(measured, from);
         index < spans.size() && measured.span_starts[index] < to; ++index) {
        const std::size_t start = measured.span_starts[index];
        if (spans[index].icon && start < from) continue;
        Span& part = words.emplace_back(spans[index]);
        if (!part.icon)
            part.text = part.text.substr(0, to - start).substr(from - std::min(from, start));
    }
    return words;
}

/// Where the text's words may be divided. Links and words with soft hyphens of their own are not.
std::vector<bool> hyphens_in(const std::string& text, const std::string& language) {
    std::vector<bool> points(text.size() + 1);
    const char* start = text.c_str();
    for (const char* at = start; *at != 0;) {
        const char* word = at;
        while (g_unichar_isalpha(g_utf8_get_char(at)) && !g_unichar_iswide(g_utf8_get_char(at)))
            at = g_utf8_next_char(at);
        if (at == word) {
            at = g_utf8_next_char(at);
            continue;
        }
        const auto is_joined = [](gunichar sign) {
            return sign == 0xAD || sign == '/' || sign == '@' || sign == '-';
        };
        const gunichar before = word == start ? ' ' : g_utf8_get_char(g_utf8_prev_char(word));
        if (is_joined(before) || before == '.' || is_joined(g_utf8_get_char(at))) continue;
        for (const std::size_t point : hyphen_points({word, at}, language))
            points[static_cast<std::size_t>(word - start) + point] = true;
    }
    return points;
}

} // namespace

/// The best breaks for one passage.
class LinePlanner::Search {
public:
    Search(const Passage& passage, const TextStyle& style, double hyphen_width, double limit,
           const Outline& outline, double top)
        : passage_(passage), breaks_(passage.breaks), style_(style), hyphen_width_(hyphen_width),
          limit_(limit), outline_(outline), top_(top), ways_(breaks_.size()) {}

    std::vector<BrokenText::Line> lines() {
        ways_.front().emplace_back();
        for (std::size_t from = 0; from + 1 < breaks_.size(); ++from) {
            for (std::size_t way = 0; way < ways_[from].size(); ++way) go_on(from, way);
        }
        std::vector<BrokenText::Line> found;
        const Way* way = &*std::ranges::min_element(ways_.back(), {}, &Way::cost);
        for (std::size_t to = breaks_.size() - 1; to > 0;) {
            const Way& before = ways_[way->from][way->from_way];
            found.push_back(line_of(way->from, to, way->rows - 1));
            found.back().skipped = (way->rows - 1 - before.rows) * passage_.tallest.pitch;
            to = way->from;
            way = &before;
        }
        std::ranges::reverse(found);
        return found;
    }

private:
    using Kind = Break::Kind;
    /// One way to reach a break.
    struct Way {
        double cost = 0;
        int rows = 0; ///< that it has used, empty ones too
        std::size_t from = 0, from_way = 0;
    };

    Margins margins_of(int row, bool is_first) {
        Margins margins;
        if (outline_) {
            const auto [known, is_new] = margins_.try_emplace(row);
            if (is_new) known->second = outline_(top_ + (row + 0.5) * passage_.tallest.pitch);
            margins = known->second;
        }
        if (!is_first)
            (passage_.measured.right_to_left ? margins.right : margins.left) += passage_.indent;
        return margins;
    }

    double room_of(int row, bool is_first) {
        const Margins margins = margins_of(row, is_first);
        return limit_ - margins.left - margins.right;
    }

    double width_of(std::size_t from, std::size_t to) const {
        const std::vector<double>& widths = passage_.measured.width_to;
        return std::max(0.0, widths[breaks_[to].end] - widths[breaks_[from].next]) +
               (breaks_[to].kind == Kind::hyphen ? hyphen_width_ : 0);
    }

    double give_between(std::size_t from, std::size_t to) const {
        return std::max(passage_.give_to[breaks_[to].end] - passage_.give_to[breaks_[from].next],
                        1e-3);
    }

    bool is_last(std::size_t to) const { return to + 1 == breaks_.size(); }
    double ragged_give() const {
        return std::max(3.5, limit_ / (style_.align == Align::centre ? 2 : 4));
    }
    bool justifies() const { return style_.align == Align::justify; }

    /// Rows too narrow for the next word are left empty.
    int first_row_with_room(std::size_t from, int row) {
        std::size_t word_end = from + 1;
        while (breaks_[word_end].kind != Kind::space) ++word_end;
        const double full = limit_ - (from == 0 ? 0 : passage_.indent);
        const double needed = std::max(std::min(width_of(from, word_end), full * 0.7),
                                       std::min(width_of(from, from + 1), full));
        for (int tried = 0; outline_ && tried < most_skipped_lines; ++tried, ++row) {
            if (room_of(row, from == 0) >= needed - 1e-6) break;
        }
        return row;
    }

    double cost_of(std::size_t from, std::size_t to, double slack) const {
        double cost = line_cost;
        if (breaks_[to].kind == Kind::split) cost += split_cost;
        if (breaks_[to].kind == Kind::hyphen)
            cost += breaks_[from].kind == Kind::hyphen ? second_hyphen_cost : hyphen_cost;
        if (is_last(to) && from > 0 && breaks_[from].kind == Kind::hyphen)
            cost += second_hyphen_cost;
        if (is_last(to) && from > 0 && width_of(from, to) < limit_ / 6) cost += lone_word_cost;
        // Centred lines look best all of a length, the last one too.
        if (is_last(to) && slack >= 0 && (style_.align != Align::centre || from == 0)) return cost;
        const double give = justifies() ? give_between(from, to) : ragged_give();
        const double strain = slack < 0 ? -slack / (give * most_squeeze) : slack / give;
        const double badness = std::min(100 * std::pow(strain, 3), 5'000 + 100 * strain);
        return cost + badness * badness;
    }

    void go_on(std::size_t from, std::size_t way) {
        const Way here = ways_[from][way];
        const int row = first_row_with_room(from, here.rows);
        const double room = room_of(row, from == 0);
        bool has_gone_on = false;
        for (std::size_t to = from + 1; to < breaks_.size(); ++to) {
            const double slack = room - width_of(from, to);
            const bool fits = slack >= (justifies() ? -give_between(from, to) * most_squeeze : 0);
            if (!fits && has_gone_on) return;
            const double cost = fits ? cost_of(from, to, slack) : overfull_cost;
            reach(to, {here.cost + cost + (row - here.rows) * line_cost, row + 1, from, way});
            has_gone_on = true;
            if (to - from == most_breaks_in_a_line) return;
        }
    }

    void reach(std::size_t to, const Way& way) {
        std::vector<Way>& rivals = ways_[to];
        auto rival = outline_ ? std::ranges::find(rivals, way.rows, &Way::rows) : rivals.begin();
        if (rival == rivals.end() && rivals.size() < most_rival_ways) return rivals.push_back(way);
        if (rival == rivals.end()) rival = std::ranges::max_element(rivals, {}, &Way::cost);
        if (way.cost < rival->cost) *rival = way;
    }

    BrokenText::Line line_of(std::size_t from, std::size_t to, int row) {
        const Margins margins = margins_of(row, from == 0);
        BrokenText::Line line{.width = width_of(from, to),
                              .height =
                                  outline_ ? passage_.tallest : LineHeight{style_.line_height},
                              .right_to_left = passage_.measured.right_to_left,
                              .words = words_between(passage_.spans, passage_.measured,
                                                     breaks_[from].next, breaks_[to].end),
                              .left = margins.left,
                              .right = margins.right};
        for (const Span& span : line.words) line.height.include(span, style_);
        if (breaks_[to].kind == Kind::hyphen && !line.words.empty()) line.words.back().text += '-';
        const double room = room_of(row, from == 0);
        const double strain = (room - line.width) / give_between(from, to);
        line.is_justified =
            justifies() && strain >= -most_squeeze && strain <= (is_last(to) ? 0 : most_stretch);
        if (line.is_justified) line.width = room;
        line.is_divider = !line.words.empty() && line.words.front().role == Span::Role::divider;
        if (line.is_divider) line.height = {divider_pitch};
        return line;
    }

    const Passage& passage_;
    const std::vector<Break>& breaks_;
    const TextStyle& style_;
    double hyphen_width_, limit_;
    const Outline& outline_;
    double top_;
    std::vector<std::vector<Way>> ways_; ///< for each break
    std::map<int, Margins> margins_;
};

LinePlanner::LinePlanner(Fonts& fonts, const RichText& text, const TextStyle& style)
    : hyphen_width_(measure_text(fonts, {{"-"}}, style).width_to.back()),
      cap_height_(fonts.choose(style.font, style.language).cap_height) {
    for (RichText& spans : typed_lines(text)) {
        Passage& passage = passages_.emplace_back(Passage{std::move(spans)});
        passage.measured = measure_text(fonts, passage.spans, style);
        passage.tallest.pitch = style.line_height;
        for (const Span& span : passage.spans) passage.tallest.include(span, style);
        find_breaks(passage, style);
    }
}

void LinePlanner::find_breaks(Passage& passage, const TextStyle& style) {
    const MeasuredText& measured = passage.measured;
    const std::string& text = measured.text;
    const std::vector<bool> hyphens =
        style.hyphenate ? hyphens_in(text, style.language) : std::vector<bool>(text.size());
    passage.give_to.resize(text.size() + 1);
    passage.breaks.emplace_back();
    std::size_t ink_end = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const Span& span = passage.spans[span_holding(measured, at)];
        const bool is_words = span.role == Span::Role::words;
        if (span.role == Span::Role::bullet) passage.indent = measured.width_to[at + 1];
        const bool follows_words = ink_end > 0 && measured.width_to[ink_end] > passage.indent;
        if (follows_words && measured.may_break[at]) {
            const bool is_soft = std::string_view(text).substr(0, at).ends_with("\u00AD");
            passage.breaks.push_back(
                {ink_end, at, is_soft ? Break::Kind::hyphen : Break::Kind::space});
        } else if (follows_words && hyphens[at] && !span.lettering.is_whole && span.ruby.empty()) {
            passage.breaks.push_back({at, at, Break::Kind::hyphen});
        } else if (follows_words && style.split_words && measured.starts_letter[at]) {
            passage.breaks.push_back({at, at, Break::Kind::split});
        }
        const bool gives = is_words && measured.starts_letter[at];
        passage.give_to[at + 1] =
            passage.give_to[at] + (gives ? give_of(g_utf8_get_char(&text[at])) : 0);
        if (text[at] != ' ') ink_end = at + 1;
    }
    passage.breaks.push_back({ink_end, text.size()});
    if (!style.wrap) passage.breaks = {passage.breaks.front(), passage.breaks.back()};
}

BrokenText LinePlanner::plan(const TextStyle& style, double limit, double paragraph_gap,
                             const Outline& outline) const {
    BrokenText result{.widest_limit = std::numeric_limits<double>::infinity(),
                      .cap_height = cap_height_};
    double top = 0;
    for (const Passage& passage : passages_) {
        const bool is_first = result.lines.empty();
        top += is_first ? 0 : paragraph_gap;
        auto lines = Search(passage, style, hyphen_width_, limit, outline, top).lines();
        lines.front().follows_typed_break = !is_first;
        if (lines.size() > 1) result.widest_limit = limit;
        for (BrokenText::Line& line : lines) {
            top += line.skipped + line.height.pitch;
            result.width = std::max(result.width, line.left + line.width + line.right);
            result.lines.push_back(std::move(line));
        }
    }
    return result;
}

} // namespace playproof::typeset
