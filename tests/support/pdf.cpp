#include "support/pdf.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>

namespace playproof::test {
namespace {

/// Runs one of poppler's tools on a page, or with 0 on all.
std::string poppler(std::vector<std::string> command, int page) {
    if (page > 0) {
        const std::string number = std::to_string(page);
        command.insert(command.begin() + 1, {"-f", number, "-l", number});
    }
    const Run result = run(command);
    // An assertion here would deadlock doctest when a failure's message reads the PDF again.
    if (result.exit_code != 0 || !result.err.empty()) throw std::runtime_error(result.err);
    return result.out;
}

void list_bookmarks(const Value& items, const std::string& indent,
                    std::vector<std::pair<std::string, int>>& all) {
    for (const Value& item : items.list()) {
        all.emplace_back(indent + item["title"].text(), item["destpageposfrom1"].whole());
        list_bookmarks(item["kids"], indent + "  ", all);
    }
}

} // namespace

bool Pixel::is(unsigned colour) const {
    const auto close = [&](int value, unsigned shift) {
        return std::abs(value - static_cast<int>(colour >> shift & 255U)) <= 4;
    };
    return close(red, 16) && close(green, 8) && close(blue, 0);
}

Pixel Raster::at(Point point) const {
    const auto x = static_cast<std::size_t>(point.x.in() * dpi);
    const auto y = static_cast<std::size_t>(point.y.in() * dpi);
    const auto channel = [&](std::size_t index) {
        return static_cast<unsigned char>(rgb.at((y * width + x) * 3 + index));
    };
    return {channel(0), channel(1), channel(2)};
}

std::optional<Rect> Raster::extent_of(unsigned colour) const {
    int left = width, top = height, right = 0, bottom = 0;
    const auto* byte = reinterpret_cast<const unsigned char*>(rgb.data());
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x, byte += 3) {
            if (!Pixel{byte[0], byte[1], byte[2]}.is(colour)) continue;
            left = std::min(left, x);
            top = std::min(top, y);
            right = std::max(right, x + 1);
            bottom = y + 1;
        }
    }
    if (right == 0) return std::nullopt;
    const Length pixel = 1_in / dpi;
    return Rect{pixel * left, pixel * top, pixel * (right - left), pixel * (bottom - top)};
}

double Raster::ink() const {
    double sum = 0;
    for (const char byte : rgb) sum += 255 - static_cast<unsigned char>(byte);
    return sum / 255 / static_cast<double>(rgb.size());
}

Pdf::Pdf(const fs::path& path) : path_(*folder_ / path.filename()) {
    fs::copy_file(path, path_);
    const Run check = run({"qpdf", "--check", path_});
    REQUIRE_MESSAGE(check.exit_code == 0, check.out, check.err);
    json_ = run({"qpdf", "--json=2", "--json-key=pages", "--json-key=outlines", "--json-key=qpdf",
                 path_})
                .json();
}

const Value& Pdf::object(const Value& reference) const {
    return json_["qpdf"][1]["obj:" + reference.text()]["value"];
}

const Value& Pdf::catalogue() const {
    return object(json_["qpdf"][1]["trailer"]["value"]["/Root"]);
}

int Pdf::page_count() const { return static_cast<int>(json_["pages"].list().size()); }

Size Pdf::page_size(int page) const { return box(page, "/MediaBox")->size(); }

std::optional<Rect> Pdf::box(int page, std::string_view name) const {
    const Value& keys = object(json_["pages"][static_cast<std::size_t>(page - 1)]["object"]);
    if (!keys.find(name)) return std::nullopt;
    const auto edge = [&](std::size_t index) { return 1_pt * keys[name][index].number(); };
    const Length page_top = 1_pt * keys["/MediaBox"][3].number();
    return Rect{edge(0), page_top - edge(3), edge(2) - edge(0), edge(3) - edge(1)};
}

std::string Pdf::text(int page) const {
    std::istringstream in(poppler({"pdftotext", "-raw", path_, "-"}, page));
    std::vector<std::string> parts;
    for (std::string part; in >> part;) parts.push_back(part);
    return join(parts, " ");
}

std::vector<Word> Pdf::words(int page) const {
    std::vector<Word> words;
    for (const std::string& line : split(poppler({"pdftotext", "-bbox", path_, "-"}, page), '\n')) {
        if (!contains(line, "<word ")) continue;
        const auto parts = split(line, '"');
        const auto edge = [&](std::size_t index) { return 1_pt * *parse_number(parts[index]); };
        const std::size_t start = line.find('>') + 1;
        words.push_back({line.substr(start, line.rfind('<') - start),
                         {edge(1), edge(3), edge(5) - edge(1), edge(7) - edge(3)}});
    }
    return words;
}

Raster Pdf::raster(int page, double dpi) const {
    const std::string file = poppler({"pdftoppm", "-r", std::to_string(dpi), path_}, page);
    Raster raster{.dpi = dpi};
    std::istringstream header(file.substr(2, 40));
    header >> raster.width >> raster.height;
    raster.rgb = file.substr(file.size() - std::size_t{3} * raster.width * raster.height);
    return raster;
}

std::vector<std::pair<std::string, int>> Pdf::bookmarks() const {
    std::vector<std::pair<std::string, int>> all;
    list_bookmarks(json_["outlines"], "", all);
    return all;
}

std::vector<Value> Pdf::stored(std::string_view subtype) const {
    std::vector<Value> found;
    for (const auto& entry : json_["qpdf"][1].map()) {
        const Value& keys = entry.value["stream"]["dict"];
        if (keys["/Subtype"] == Value(subtype)) found.push_back(keys);
    }
    return found;
}

std::vector<std::string> Pdf::fonts() const {
    std::vector<std::string> names;
    const auto lines = split(poppler({"pdffonts", path_}, 0), '\n');
    for (std::size_t index = 2; index < lines.size() && !lines[index].empty(); ++index) {
        std::istringstream in(lines[index]);
        std::vector<std::string> cells;
        for (std::string cell; in >> cell;) cells.push_back(cell);
        // From the end: the object's two numbers, then "uni", "sub" and "emb".
        CHECK_MESSAGE(cells.at(cells.size() - 5) == "yes", "not embedded: ", lines[index]);
        names.push_back(cells.front().substr(cells.front().find('+') + 1));
    }
    return names;
}

int occurrences(std::string_view text, std::string_view part) {
    int count = 0;
    for (auto at = text.find(part); at != text.npos; at = text.find(part, at + part.size()))
        ++count;
    return count;
}

} // namespace playproof::test
