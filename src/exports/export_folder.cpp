#include "exports/export_folder.hpp"

#include "base/csv.hpp"
#include "base/deflate.hpp"
#include "base/files/unrecorded_output.hpp"
#include "base/fingerprint.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::exports {
namespace {

constexpr int index_format = 1;

bool is_device_on_windows(const std::string& name) {
    const bool port = name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) &&
                      parse_whole(name.substr(3));
    return port || name == "con" || name == "prn" || name == "aux" || name == "nul";
}

} // namespace

ExportFolder::ExportFolder(const OutputFolder& output, std::string_view name)
    : folder_(output.path / name), files_(output) {}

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

void ExportFolder::describe(std::string key, Value value) {
    further_.push_back({std::move(key), std::move(value)});
}

Value ExportFolder::commit(std::string_view target, std::string_view game,
                           Diagnostics& diagnostics) {
    std::vector<std::string> columns;
    for (const Value& card : cards_) {
        for (const Value::Entry& entry : card.map()) {
            if (std::ranges::count(columns, entry.key) == 0) columns.push_back(entry.key);
        }
    }
    add("index.csv", to_csv(index_format, columns, cards_));
    Value::Map written;
    for (const auto& [name, checksum] : checksums_) written.push_back({name, checksum});
    std::vector<std::string> stale;
    if (const Value earlier = read_output_json(folder_ / "index.json"); earlier["files"].is_map()) {
        for (const Value::Entry& file : earlier["files"].map()) {
            if (!checksums_.contains(file.key)) stale.push_back(file.key);
        }
    }
    files_.remove(folder_, stale);
    Value index = Value::Map{{"format", index_format}, {"target", target}, {"game", game}};
    for (const Value::Entry& entry : further_) index.set(entry.key, entry.value);
    index.set("cards", std::move(cards_)).set("files", std::move(written));
    files_.write(folder_ / "index.json", to_json(index));
    files_.commit(diagnostics);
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
