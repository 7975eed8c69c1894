#include "base/files/unrecorded_output.hpp"

#include "base/deflate.hpp"
#include "base/diagnostic.hpp"
#include "base/files/outside_files.hpp"
#include "base/files/read_file.hpp"
#include "base/json.hpp"

namespace playproof {
namespace {

std::string output_bytes(const fs::path& file) try {
    std::error_code error;
    if (!fs::is_regular_file(fs::symlink_status(file, error))) return {};
    return read_bytes(not_the_games(file));
} catch (const Failure&) {
    return {};
}

/// Playproof writes JSON in one way only, so most edits by hand show in the checksum.
std::optional<UnrecordedFile> json_of_a_game(const Value& json) {
    if (json["format"] != Value(1) || !json["game"].is_text()) return std::nullopt;
    return UnrecordedFile{json["game"].text(), crc32_of(to_json(json))};
}

std::string index_that_would_list(const std::string& name) {
    const std::size_t slash = name.find('/');
    return slash == std::string::npos ? "manifest.json" : name.substr(0, slash) + "/index.json";
}

} // namespace

Value read_output_json(const fs::path& file) try {
    return parse_json(decode_source(file, output_bytes(file)));
} catch (const Failure&) {
    return {};
}

const UnrecordedOutput::Index& UnrecordedOutput::index_at(const std::string& name) {
    const auto [at, is_new] = indexes_.try_emplace(name);
    Index& index = at->second;
    if (!is_new || name != index_that_would_list(name)) return index;
    const Value json = read_output_json(folder_ / name);
    const Value& files = json["files"];
    const bool is_manifest = name == "manifest.json";
    if (!json["cards"].is_list() || !(is_manifest ? files.is_list() : files.is_map())) return index;
    index.itself = json_of_a_game(json);
    const auto list = [&](const std::string& file, const Value& checksum) {
        if (!index.itself || !checksum.is_whole()) return;
        index.files[(fs::path(name).parent_path() / file).string()] =
            static_cast<std::uint32_t>(checksum.whole());
    };
    if (is_manifest) {
        for (const Value& file : files.list()) list(file["name"].to_text(), file["crc32"]);
    } else {
        for (const Value::Entry& file : files.map()) list(file.key, file.value);
    }
    return index;
}

std::optional<UnrecordedFile> UnrecordedOutput::recognise_report(const std::string& name) const {
    const Value json = read_output_json(folder_ / "balance.json");
    auto report = json["conclusions"].is_list() ? json_of_a_game(json) : std::nullopt;
    if (name == "balance.json") return report;
    const std::string bytes = output_bytes(folder_ / name);
    const auto holds = [&](std::string_view part) { return bytes.find(part) != std::string::npos; };
    const bool is_report =
        (name == "balance.html" && holds("content=\"Playproof, report format 1\"") &&
         bytes.ends_with("</html>\n")) ||
        (name == "balance.csv" && holds("format,figure,of,players,bot,value,low,high,games,")) ||
        (name == "balance-cards.csv" && holds("format,card,name,copies,provisional,verdict"));
    if (!is_report) return std::nullopt;
    return UnrecordedFile{report ? report->game : std::nullopt, crc32_of(bytes)};
}

std::optional<UnrecordedFile> UnrecordedOutput::recognise(const std::string& name) {
    const std::string index_name = index_that_would_list(name);
    const Index& index = index_at(index_name);
    if (name == index_name) return index.itself;
    if (const auto listed = index.files.find(name); index.itself && listed != index.files.end())
        return UnrecordedFile{index.itself->game, listed->second, index_name};
    const fs::path path = name;
    if (path.parent_path().filename() == "replays") {
        const Value json = read_output_json(folder_ / name);
        const bool is_replay =
            json["kind"] == Value("replay") && json["saved_as"] == Value(path.filename().string());
        return is_replay ? json_of_a_game(json) : std::nullopt;
    }
    return name.starts_with("balance") ? recognise_report(name) : std::nullopt;
}

bool UnrecordedOutput::is_cut_short_manifest(const std::string& name) const {
    if (name != "manifest.json") return false;
    const std::string bytes = output_bytes(folder_ / name);
    return bytes.starts_with("{\n  \"format\": ") && bytes.find("\n}") == std::string::npos;
}

} // namespace playproof
