#pragma once

#include "base/files/read_file.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "support/pdf.hpp"

#include <fmt/core.h>

namespace playproof::test {

/// A picture as another program reads it, with four bytes for each pixel.
struct Image {
    int width = 0, height = 0;
    std::string bytes;

    explicit Image(const fs::path& file, const char* channels = "rgba") {
        // Through stdin, since ImageMagick reads square brackets in a name as options.
        const std::string data = read_bytes(file);
        const auto size = split(run({"identify", "-format", "%w %h", "-"}, {}, data).out, ' ');
        width = std::stoi(size.at(0));
        height = std::stoi(size.at(1));
        bytes = run({"convert", "-", "-depth", "8", fmt::format("{}:-", channels)}, {}, data).out;
    }

    std::vector<int> at(double across, double down) const {
        const auto pixel =
            static_cast<int>(down * height) * width + static_cast<int>(across * width);
        const auto* start =
            reinterpret_cast<const unsigned char*>(&bytes.at(4 * static_cast<std::size_t>(pixel)));
        return {start, start + 4};
    }
};

// Card N has N in the red of its front, and in the blue of its back.
inline std::vector<int> front_of(int number) { return {100 + number, 200, 220, 255}; }
inline std::vector<int> back_of(int number) { return {220, 200, 100 + number, 255}; }
inline int number_of(const Value& line) { return std::stoi(line["id"].text().substr(1)); }

struct Numbered {
    Folder folder;

    explicit Numbered(int cards, const std::string& size = "poker", const std::string& more = "") {
        const auto layout = [](const char* fill) {
            return fmt::format(R"([[element]]
type = "shape"
box = {{ left = "-0.125in", right = "-0.125in", top = "-0.125in", bottom = "-0.125in" }}
fill = "{}"
)",
                               fill);
        };
        folder.write("back.toml", layout("{behind}"));
        folder.write("front.toml", layout("{tint}") + R"([[element]]
type = "shape"
box = { left = "5mm", right = "5mm", bottom = "2mm", height = "8mm" }
fill = "#000000"
[[element]]
type = "shape"
box = { left = "5mm", right = "5mm", bottom = "10mm", height = "5mm" }
fill = "#100838"
[[element]]
type = "text"
box = { left = "5mm", right = "5mm", top = "5mm", height = "24mm" }
text = "H"
font = "Noto Sans Bold"
size = "40pt"
colour = "#111111"
)");
        write(cards, size, more);
    }

    void write(int cards, const std::string& size = "poker", const std::string& more = "") const {
        std::string game =
            fmt::format("[[deck]]\nid = \"d\"\nsize = \"{}\"\nlayout = \"front.toml\"\n"
                        "back = \"back.toml\"\ncards = [\n",
                        size);
        for (int n = 1; n <= cards; ++n) {
            game += fmt::format("{{ name = \"N{}\", count = {}, tint = \"#{:02x}c8dc\", behind = "
                                "\"#dcc8{:02x}\" }},\n",
                                n, n == 2 ? 3 : 1, 100 + n, 100 + n);
        }
        folder.write("game.toml", game + "]\n" + more);
    }

    Run run(const std::string& target, std::vector<std::string> flags = {}) const {
        flags.insert(flags.begin(), {"export", ".", "-o", ".", "--json", "--to", target});
        return run_playproof(flags, folder.path());
    }

    Value::List cards(const std::string& target, const std::vector<std::string>& flags = {}) const {
        const Run done = run(target, flags);
        REQUIRE_MESSAGE(done.exit_code == 0, done.err);
        return parse_json(folder.read(target + "/index.json"))["cards"].list();
    }

    fs::path file(const std::string& target, const Value& name) const {
        return folder / target / name.text();
    }
};

inline constexpr const char* coins = "[[token]]\nid = \"coin\"\nname = \"1\"\ncount = 4\n";

/// A component of one flat colour, which is that of card N's front. `keys` are further lines.
inline std::string tinted(const std::string& kind, const std::string& id, const std::string& size,
                          const std::string& keys = "") {
    return fmt::format("[[{}]]\nid = '{}'\nsize = '{}'\nlayout = 'back.toml'\n"
                       "fields = {{ behind = '#65c8dc' }}\n{}\n",
                       kind, id, size, keys);
}

} // namespace playproof::test
