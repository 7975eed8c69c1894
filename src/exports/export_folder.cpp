#include "exports/export_folder.hpp"

#include "base/csv.hpp"
#include "base/deflate.hpp"
#include "base/fingerprint.hpp"
#include "base/json.hpp"
#include "base/read_file.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include "kit/manifest.hpp"
#include <algorithm>

namespace playproof::exports {
namespace {

constexpr int index_format = 1;

Value earlier_files(const fs::path& file) {
    if (!fs::exists(file)) return Value::Map{};
    Value index;
    try {
        index = parse_json(read_source(file));
    } catch (const Failure&) {
        index = Value();
    }
    if (index["format"] == index_format && index["files"].is_map()) return index["files"];
    throw Failure(Code::cannot_write, "this is not an index that an export here may replace",
                  place_of_file(file), "move it away, or choose another folder with -o");
}

bool may_remove(const fs::path& folder, const Value::Entry& earlier) {
    const fs::path name = fs::path(earlier.key).lexically_normal();
    if (name.empty() || name.is_absolute() || *name.begin() == "..") return false;
    return earlier.value.is_whole() && kit::is_as_written(folder / name, earlier.value.whole());
}

bool is_device_on_windows(const std::string& name) {
    const bool port = name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) &&
                      parse_whole(name.substr(3));
    return port || name == "con" || name == "prn" || name == "aux" || name == "nul";
}

} // namespace

ExportFolder::ExportFolder(fs::path folder)
    : folder_(std::move(folder)), earlier_(earlier_files(folder_ / "index.json")) {}

void ExportFolder::add(const std::string& name, std::string_view bytes) {
    files_.write(folder_ / name, bytes);
    const std::uint32_t checksum = crc32_of(bytes);
    const std::scoped_lock lock(lock_);
    checksums_[name] = checksum;
}

void ExportFolder::list(const kit::PrintEntry& entry, const Value::Map& where) {
    Value::Map line{{"deck", entry.deck->id},
                    {"id", entry.card->id},
                    {"name", entry.card->title()},
                    {"count", entry.count}};
    line.insert(line.end(), where.begin(), where.end());
    cards_.emplace_back(std::move(line));
}

Value ExportFolder::commit(std::string_view target, std::string_view game) {
    std::vector<std::string> columns;
    for (const Value& card : cards_) {
        for (const Value::Entry& entry : card.map()) {
            if (std::ranges::count(columns, entry.key) == 0) columns.push_back(entry.key);
        }
    }
    add("index.csv", to_csv(index_format, columns, cards_));
    Value::Map written;
    for (const auto& [name, checksum] : checksums_) written.push_back({name, checksum});
    for (const Value::Entry& earlier : earlier_.map()) {
        if (!checksums_.contains(earlier.key) && may_remove(folder_, earlier)) {
            files_.remove(folder_ / earlier.key);
        }
    }
    Value index = Value::Map{{"format", index_format}, {"target", target}, {"game", game}};
    index.set("cards", std::move(cards_)).set("files", std::move(written));
    files_.write(folder_ / "index.json", to_json(index));
    files_.commit();
    return index;
}

std::string file_stem(const std::string& id) {
    constexpr std::size_t longest = 80;
    std::string stem = slug(id);
    if (stem == id && stem.size() <= longest && !is_device_on_windows(stem)) return stem;
    std::size_t end = std::min(stem.size(), longest);
    while (end < stem.size() && (static_cast<unsigned char>(stem[end]) & 0xC0U) == 0x80U) --end;
    // No slug has an underscore, so this cannot be another id's plain stem.
    return stem.substr(0, end) + '_' + Fingerprint().add(id).hex().substr(0, 10);
}

std::vector<std::string> file_stems(const kit::PrintList& entries) {
    std::map<const Card*, int> copies;
    std::vector<std::string> stems;
    for (const kit::PrintEntry& entry : entries) {
        const int copy = ++copies[entry.card];
        stems.push_back(file_stem(entry.card->id) + (copy > 1 ? fmt::format(".{}", copy) : ""));
    }
    return stems;
}

} // namespace playproof::exports
