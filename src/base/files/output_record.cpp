#include "base/files/output_record.hpp"

#include "base/deflate.hpp"
#include "base/files/outside_files.hpp"
#include "base/files/read_file.hpp"
#include "base/files/typed_path.hpp"
#include "base/json.hpp"
#include "base/owned.hpp"
#include "base/stored.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <fstream>

namespace playproof {
namespace {

constexpr int record_format = 1;

/// The file itself may be a link that two games share, so only its folder is followed.
fs::path game_file_place(const fs::path& file) {
    return real_path(file.has_parent_path() ? file.parent_path() : ".") / file.filename();
}

/// On a Windows drive, one game may be typed in any case.
bool is_same_place(const fs::path& one, const fs::path& other) {
    std::error_code error;
    return one == other ||
           (folded_name(one) == folded_name(other) && fs::equivalent(one, other, error));
}

[[noreturn]] void refuse_record(const fs::path& file) {
    throw Failure(Code::cannot_write,
                  fmt::format("nothing was written, as \"{}\" is not Playproof's record of what it "
                              "wrote there, or is damaged",
                              file.string()),
                  {}, "delete it, or choose another folder with -o");
}

} // namespace

bool is_plain_name(const fs::path& name) {
    const auto strays = [](const fs::path& step) {
        return step.empty() || step == "." || step == "..";
    };
    return !name.empty() && name.is_relative() && std::ranges::none_of(name, strays) &&
           name.native().find('\0') == std::string::npos;
}

std::optional<std::uint32_t> Checksums::of(const fs::path& file) {
    std::error_code error;
    if (!fs::is_regular_file(fs::symlink_status(file, error))) return std::nullopt;
    const platform::FileStamp stamp = platform::stamp_of(file);
    if (const auto known = known_.find(file); known != known_.end() && known->second.first == stamp)
        return known->second.second;
    std::ifstream stream(file, std::ios::binary);
    std::string piece(mebibyte / 16, '\0');
    std::uint32_t checksum = 0;
    while (stream) {
        stream.read(piece.data(), std::ssize(piece));
        checksum = crc32_of({piece.data(), static_cast<std::size_t>(stream.gcount())}, checksum);
    }
    if (!stream.eof()) return std::nullopt;
    known_[file] = {stamp, checksum};
    return checksum;
}

OutputRecord::OutputRecord(const OutputFolder& folder, Checksums& checksums)
    : folder_(folder), checksums_(checksums), real_folder_(real_path(folder.path)),
      unrecorded_(folder.path) {
    if (!folder.owner) return;
    // A relative path still holds when a project is moved or copied whole.
    const fs::path path = game_file_place(folder.owner->file).lexically_relative(real_folder_);
    const Owned<gchar, g_free> escaped(g_uri_escape_string(path.c_str(), "/ ", TRUE));
    // The name as JSON will give it back, which is without any bytes that are not UTF-8.
    writers_.push_back({parse_json(to_json(folder.owner->name)).text(), escaped.get()});
    const fs::path file = folder.path / output_record_name;
    std::error_code error;
    const fs::file_status status = fs::symlink_status(file, error);
    if (!fs::exists(status)) return;
    if (!fs::is_regular_file(status)) refuse_record(file);
    try {
        read(file);
    } catch (const Damaged&) {
        refuse_record(file);
    } catch (const Failure& failure) {
        if (failure.diagnostic().code == Code::newer_format) throw;
        refuse_record(file);
    }
}

void OutputRecord::read(const fs::path& file) {
    const Value json = parse_json(read_bytes(not_the_games(file), {}, 1024 * mebibyte));
    const Stored record(json);
    if (const std::int64_t format = record["format"].whole(1); format > record_format) {
        throw Failure(Code::newer_format,
                      fmt::format("this record has format {}, and this Playproof reads up to {}",
                                  format, record_format),
                      place_of_file(file),
                      "install a later version of Playproof, or choose another folder with -o");
    }
    for (const Stored& game : record["games"].items()) {
        const Writer writer{game["name"].text(), game["path"].text()};
        const std::size_t number = is_owner(writer) ? 0 : writers_.size();
        if (number > 0) writers_.push_back(writer);
        for (const Stored& listed : game["files"].items()) {
            const std::vector<Stored> parts = listed.items();
            if (parts.empty()) listed.reject("a file's name and checksum");
            const std::string& name = parts.front().text();
            std::error_code error;
            if (!is_plain_name(name) || !fs::exists(fs::symlink_status(folder_.path / name, error)))
                continue;
            Entry& entry = entries_[name] = {number};
            for (std::size_t at = 1; at < parts.size(); ++at)
                entry.checksums.push_back(static_cast<std::uint32_t>(parts[at].whole()));
        }
    }
}

fs::path OutputRecord::file_of(const Writer& writer) const {
    const Owned<gchar, g_free> plain(g_uri_unescape_string(writer.path.c_str(), nullptr));
    return game_file_place(real_folder_ / (plain ? plain.get() : ""));
}

/// A game is known by where it is. Once nothing is there any more, it is known by its name.
bool OutputRecord::is_owner(const Writer& writer) {
    const OutputOwner& owner = *folder_.owner;
    const fs::path file = file_of(writer);
    if (is_same_place(file, game_file_place(owner.file))) return true;
    if (writer.name != writers_.front().name) return false;
    if (std::error_code error; !fs::exists(file, error)) return true;
    // A bare spreadsheet that has since been made into a game.
    return std::ranges::any_of(owner.sources, [&](const fs::path& source) {
        return source != owner.file && source.filename() == file.filename() &&
               checksums_.of(real_path(source)) == checksums_.of(real_path(file));
    });
}

bool OutputRecord::matches(const std::string& name) {
    const auto entry = entries_.find(name);
    if (entry == entries_.end()) return false;
    const auto checksum = checksums_.of(folder_.path / name);
    return checksum && std::ranges::count(entry->second.checksums, *checksum) > 0;
}

/// Whether an index differs from the record because a release that keeps none has run here since.
bool OutputRecord::was_rewritten_unrecorded(const std::string& index) {
    return std::ranges::any_of(unrecorded_.listed_in(index), [&](const auto& listed) {
        return entries_.contains(listed.first) && !matches(listed.first) &&
               checksums_.of(folder_.path / listed.first) == listed.second;
    });
}

FileStanding OutputRecord::written_by(const std::string& name, std::size_t writer) const {
    if (writer == 0) return {FileStanding::Kind::ours, name};
    const fs::path file = file_of(writers_[writer]).lexically_proximate(real_path("."));
    return {FileStanding::Kind::other_game, name,
            fmt::format("\"{}\" ({})", writers_[writer].name, file.string())};
}

FileStanding OutputRecord::standing_of_file(const std::string& name) {
    const auto entry = entries_.find(name);
    const bool is_recorded = entry != entries_.end();
    if (is_recorded &&
        (entry->second.writer > 0 || matches(name) || unrecorded_.is_cut_short_manifest(name))) {
        return written_by(name, entry->second.writer);
    }
    const std::optional<UnrecordedFile> known = unrecorded_.recognise(name);
    if (!known)
        return {is_recorded ? FileStanding::Kind::changed : FileStanding::Kind::foreign, name};
    const bool is_intact =
        known->checksum == checksums_.of(folder_.path / name) &&
        (!is_recorded || !known->index.empty() || was_rewritten_unrecorded(name));
    FileStanding standing{FileStanding::Kind::ours, name};
    if (matches(known->index)) {
        standing = written_by(name, entries_[known->index].writer);
    } else if (!is_recorded && known->game && *known->game != writers_.front().name) {
        standing = {FileStanding::Kind::other_game, name, '"' + *known->game + '"'};
    }
    if (standing.kind == FileStanding::Kind::ours && !is_intact)
        standing.kind = FileStanding::Kind::changed;
    return standing;
}

FileStanding OutputRecord::standing_of(const std::string& name) {
    fs::path way;
    for (const fs::path& step : fs::path(name)) {
        way /= step;
        std::error_code error;
        const fs::file_status status = fs::symlink_status(folder_.path / way, error);
        if (!fs::exists(status)) return {FileStanding::Kind::absent, name};
        if (fs::is_symlink(status)) return {FileStanding::Kind::link, way.string()};
        if (way != name) {
            if (!fs::is_directory(status)) return {FileStanding::Kind::no_folder, way.string()};
        } else if (fs::is_directory(status)) {
            return {FileStanding::Kind::folder, name};
        } else if (fs::is_regular_file(status) && folder_.owner) {
            return standing_of_file(name);
        }
    }
    return {FileStanding::Kind::foreign, name};
}

void OutputRecord::allow(const std::string& name, std::uint32_t checksum) {
    enter(name, checksum);
    if (const auto now = checksums_.of(folder_.path / name))
        entries_[name].checksums.push_back(*now);
}

void OutputRecord::enter(const std::string& name, std::uint32_t checksum) {
    entries_[name] = {0, {checksum}};
}

std::string OutputRecord::text() const {
    std::vector<Value::List> files(writers_.size());
    for (const auto& [name, entry] : entries_) {
        Value::List parts(1, Value(name));
        parts.insert(parts.end(), entry.checksums.begin(), entry.checksums.end());
        files[entry.writer].emplace_back(std::move(parts));
    }
    Value::List games;
    for (std::size_t at = 0; at < writers_.size(); ++at) {
        if (files[at].empty()) continue;
        games.emplace_back(Value::Map{{"name", writers_[at].name},
                                      {"path", writers_[at].path},
                                      {"files", std::move(files[at])}});
    }
    return to_json(Value::Map{{"format", record_format}, {"games", std::move(games)}});
}

} // namespace playproof
