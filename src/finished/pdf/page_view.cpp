#include "finished/pdf/page_view.hpp"

#include "face/pdf/pdf_pixels.hpp"

#include <cmath>
#include <numbers>

namespace playproof::finished {
namespace {

constexpr double search_dpi = 150;
constexpr double longest_searched_side = 2'500;
constexpr double most_scan_pixels = 36e6;
constexpr int faintest_ink = 28;
/// Of the small page, in searched pixels.
constexpr int coarse_pixel = 6;
/// No card is this large both ways, so a picture that is holds several.
constexpr Length least_sheet_side = 120_mm;

/// One flag for each pixel, which can be gone through by rows or by columns.
struct Flags {
    int width = 0, height = 0;
    std::vector<std::uint8_t> all;

    std::uint8_t& at(int x, int y) {
        return all[static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                   static_cast<std::size_t>(x)];
    }

    /// Calls `visit(line, start, end)` for each run of set flags.
    template <typename Visit>
    void for_each_run(bool across, Visit visit) {
        const int lines = across ? height : width, length = across ? width : height;
        for (int line = 0; line < lines; ++line) {
            for (int start = 0, end = 0; start < length; start = end + 1) {
                end = start;
                while (end < length && (across ? at(end, line) : at(line, end)) != 0) ++end;
                if (end > start) visit(line, start, end);
            }
        }
    }

    void drop_runs_under(int least, bool across) {
        for_each_run(across, [&](int line, int start, int end) {
            for (int each = start; end - start < least && each < end; ++each)
                (across ? at(each, line) : at(line, each)) = 0;
        });
    }
};

/// White, unless the page's corners agree on something near it.
std::uint32_t paper_of(const face::Bitmap& page) {
    constexpr std::uint32_t white = 0xFFFFFFFF;
    const std::uint32_t first = page.nearest(3, 3);
    const std::uint32_t last = page.nearest(page.width - 4, page.height - 4);
    return face::difference_between(first, white) < 40 && face::difference_between(first, last) < 12
               ? first
               : white;
}

/// Clears the flags as it goes.
void add_patches(Flags& solid, Length pixel, std::vector<Mark>& marks) {
    solid.for_each_run(true, [&](int line, int start, int /*end*/) {
        int left = start, right = start, top = line, bottom = line;
        for (std::vector<std::pair<int, int>> open{{start, line}}; !open.empty();) {
            const auto [x, y] = open.back();
            open.pop_back();
            if (y < 0 || y == solid.height || solid.at(x, y) == 0) continue;
            int from = x;
            while (from > 0 && solid.at(from - 1, y) != 0) --from;
            int to = from;
            for (; to < solid.width && solid.at(to, y) != 0; ++to) {
                solid.at(to, y) = 0;
                for (const int next : {y - 1, y + 1}) {
                    const bool starts_run = next >= 0 && next < solid.height &&
                                            solid.at(to, next) != 0 &&
                                            (to == from || solid.at(to - 1, next) == 0);
                    if (starts_run) open.emplace_back(to, next);
                }
            }
            left = std::min(left, from);
            right = std::max(right, to);
            top = std::min(top, y);
            bottom = std::max(bottom, y + 1);
        }
        marks.push_back(
            {.box = {pixel * left, pixel * top, pixel * (right - left), pixel * (bottom - top)}});
    });
}

void find_marks(Flags ink, Length pixel, std::vector<Mark>& marks) {
    const int thickest_line = static_cast<int>(std::ceil(0.9_mm / pixel));
    Flags solid = ink;
    solid.drop_runs_under(thickest_line + 1, true);
    solid.drop_runs_under(thickest_line + 1, false);
    for (std::size_t at = 0; at < ink.all.size(); ++at) ink.all[at] -= solid.all[at];
    for (const bool across : {true, false}) {
        ink.for_each_run(across, [&](int line, int start, int end) {
            const Length at = pixel * (line + 0.5), from = pixel * start,
                         length = pixel * (end - start);
            if (length < 1.6_mm) return;
            marks.push_back(
                {.kind = Mark::Kind::rule,
                 .box = across ? Rect{from, at, length, {}} : Rect{at, from, {}, length}});
        });
    }
    add_patches(solid, pixel, marks);
}

/// The slope at which the upper edges of its ink best fall into lines.
double skew_of(Flags& ink) {
    constexpr int most_tenths = 50, stride = 4;
    std::vector<std::pair<int, int>> edges;
    for (int y = 1; y < ink.height; ++y) {
        for (int x = 0; x < ink.width; x += stride) {
            if (ink.at(x, y) > ink.at(x, y - 1)) edges.emplace_back(x, y);
        }
    }
    const auto sharpness = [&](int tenths) {
        const double slope = std::tan(tenths * std::numbers::pi / 1800);
        std::vector<double> lines(static_cast<std::size_t>(ink.height + ink.width * 2));
        double sum = 0;
        for (const auto& [x, y] : edges)
            sum += lines[static_cast<std::size_t>(ink.width + y + x * slope)]++;
        return sum;
    };
    int best = 0;
    // A slope must do clearly better than none, or it is only of the art.
    double sharpest = sharpness(0) * 1.3;
    for (int tenths = -most_tenths; tenths <= most_tenths; ++tenths) {
        const double each = sharpness(tenths);
        if (each <= sharpest) continue;
        sharpest = each;
        best = tenths;
    }
    return std::abs(best) / 10.0;
}

} // namespace

bool Scan::has_ink_in(const Rect& box) const {
    constexpr double most_dust = 60; // square millimetres
    double area = 0;
    for (Length y = box.y; y < box.bottom(); y += pixel) {
        for (Length x = box.x; x < box.right(); x += pixel)
            area += ink_at({x, y}) > faintest_ink ? pixel.mm() * pixel.mm() : 0;
    }
    return area > most_dust;
}

int Scan::ink_at(Point point) const {
    const auto x = static_cast<std::size_t>(std::clamp(point.x / pixel, 0.0, width - 1.0));
    const auto y = static_cast<std::size_t>(std::clamp(point.y / pixel, 0.0, height - 1.0));
    return ink[y * static_cast<std::size_t>(width) + x];
}

std::shared_ptr<const Scan> scan_of(const std::shared_ptr<face::PdfFile>& file, int page) {
    const auto content = file->page(page);
    Scan scan;
    for (const Mark& mark : content->marks) {
        const bool is_sheet = mark.kind == Mark::Kind::image &&
                              std::max(mark.box.width, mark.box.height) >= least_sheet_side * 1.4 &&
                              mark.box.width.mm() * mark.box.height.mm() >=
                                  least_sheet_side.mm() * least_sheet_side.mm();
        if (is_sheet) scan.dpi = std::max<double>(mark.amount, 72);
        if (is_sheet) continue;
        // Anything drawn over the picture would be spoilt as pixels.
        const bool is_drawn = !mark.is_unseen && mark.kind != Mark::Kind::rule && scan.dpi > 0;
        if (is_drawn) return nullptr;
    }
    if (scan.dpi == 0 || !content->own_cards.empty()) return nullptr;
    const Size size = content->size;
    scan.dpi =
        std::min({scan.dpi, 600.0, std::sqrt(most_scan_pixels / size.width.in() / size.height.in()),
                  30'000 / std::max(size.width, size.height).in()});
    const double dpi =
        std::min(search_dpi, longest_searched_side / std::max(size.width, size.height).in());
    const auto drawn = face::drawn_page(file, page, dpi);
    const std::uint32_t paper = paper_of(*drawn);
    scan.width = drawn->width / coarse_pixel + 1;
    scan.height = drawn->height / coarse_pixel + 1;
    scan.pixel = 1_in / dpi * coarse_pixel;
    std::vector<int> sums(static_cast<std::size_t>(scan.width) *
                          static_cast<std::size_t>(scan.height));
    Flags ink{drawn->width, drawn->height};
    ink.all.reserve(drawn->pixels.size());
    for (int y = 0; y < ink.height; ++y) {
        int* row = &sums[static_cast<std::size_t>(y / coarse_pixel) *
                         static_cast<std::size_t>(scan.width)];
        for (int x = 0; x < ink.width; ++x) {
            const int depth = face::difference_between(drawn->pixels[ink.all.size()], paper);
            ink.all.push_back(depth > faintest_ink ? 1 : 0);
            row[x / coarse_pixel] += depth;
        }
    }
    for (const int sum : sums)
        scan.ink.push_back(static_cast<std::uint8_t>(sum / (coarse_pixel * coarse_pixel)));
    scan.skew = skew_of(ink);
    find_marks(std::move(ink), 1_in / dpi, scan.marks);
    return std::make_shared<const Scan>(std::move(scan));
}

bool is_panel(const Mark& mark) {
    return mark.kind != Mark::Kind::text && !mark.is_unseen &&
           std::min(mark.box.width, mark.box.height) >= 15_mm;
}

Rect mirrored(Rect box, Size page, Mirror mirror) {
    if (mirror == Mirror::columns) {
        box.x = page.width - box.right();
    } else {
        box.y = page.height - box.bottom();
    }
    return box;
}

} // namespace playproof::finished
