#include "serve/sharing/table_store.hpp"

#include "base/files/outside_files.hpp"
#include "base/files/read_file.hpp"
#include "base/files/typed_path.hpp"
#include "base/fingerprint.hpp"
#include "base/json.hpp"

#include <fmt/core.h>

#include <fstream>
#include <random>

namespace playproof::serve {
namespace {

constexpr int store_format = 1;
constexpr std::size_t secret_length = 32;
constexpr const char* port_file = "port.json";
constexpr std::string_view table_prefix = "table-";

[[noreturn]] void refuse_store(const fs::path& path, const std::string& why) {
    throw Failure(Code::cannot_write,
                  fmt::format("shared tables cannot be kept in \"{}\": {}", path.string(), why), {},
                  "set XDG_STATE_HOME to a folder of your own that has room");
}

fs::path users_state_folder() {
    const char* chosen = std::getenv("XDG_STATE_HOME");
    if (chosen && fs::path(chosen).is_absolute()) return chosen;
    const char* home = std::getenv("HOME");
    if (home && fs::path(home).is_absolute()) return fs::path(home) / ".local/state";
    refuse_store("~/.local/state", "there is no home folder");
}

fs::path unclaimed_folder_of(const fs::path& game) {
    const fs::path file = real_path(fs::is_directory(game) ? typed_path("game.toml", game) : game);
    fs::path folder =
        users_state_folder() / "playproof/tables" / Fingerprint().add(file.string()).hex();
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error) fs::permissions(folder, fs::perms::owner_all, error);
    if (error) refuse_store(folder, error.message());
    if (platform::is_locked(folder)) {
        throw Failure(Code::usage, "another Playproof is sharing this game already", {},
                      "use that one's page, or stop it first");
    }
    return folder;
}

std::string table_file(const std::string& id) { return fmt::format("{}{}.json", table_prefix, id); }

TableState read_table(const fs::path& file) {
    const Value json = parse_json(read_source(not_the_games(file)));
    const Stored table = Stored(json)["table"];
    if (table["format"].whole(1) > store_format) throw Damaged("a later Playproof wrote it");
    TableState state{file.stem().string().substr(table_prefix.size()), read_playtest(file),
                     table["secrets"].texts(), table["version"].whole()};
    const auto suits = [](const std::string& secret, const Participant& seat) {
        return secret.size() == (seat.is_guest ? secret_length : 0);
    };
    if (!std::ranges::equal(state.secrets, state.record.seats, suits) || !state.has_guests()) {
        table["secrets"].reject("one for each guest");
    }
    return state;
}

} // namespace

bool TableState::has_guests() const {
    return std::ranges::any_of(record.seats, &Participant::is_guest);
}

std::string fresh_secret() {
    std::random_device source("/dev/urandom");
    std::string secret;
    while (secret.size() < secret_length) secret += fmt::format("{:08x}", source());
    return secret;
}

std::optional<int> seat_opened_by(const std::vector<std::string>& secrets, std::string_view guess) {
    std::optional<int> opened;
    for (std::size_t seat = 0; seat < secrets.size(); ++seat) {
        if (guess.size() != secret_length || secrets[seat].size() != secret_length) continue;
        int difference = 0;
        for (std::size_t at = 0; at < secret_length; ++at)
            difference |= guess[at] ^ secrets[seat][at];
        if (difference == 0) opened = static_cast<int>(seat) + 1;
    }
    return opened;
}

TableStore::TableStore(const fs::path& game)
    : folder_(unclaimed_folder_of(game)), claim_(folder_) {}

std::vector<fs::path> TableStore::table_files() const {
    std::vector<fs::path> files;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder_, error)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with(table_prefix) && name.ends_with(".json"))
            files.push_back(entry.path());
    }
    return files;
}

std::vector<TableState> TableStore::read_all(Diagnostics& diagnostics) const {
    std::vector<TableState> tables;
    for (const fs::path& file : table_files()) {
        try {
            tables.push_back(read_table(file));
        } catch (const std::exception& fault) {
            diagnostics.note(Code::bad_replay,
                             fmt::format("a shared table cannot be read: {}", fault.what()), {},
                             fmt::format("delete \"{}\" to give it up", file.string()));
        }
    }
    std::ranges::sort(tables, {}, [](const TableState& each) { return each.record.started; });
    return tables;
}

void TableStore::write(const TableState& table) const {
    const Value own =
        Value::Map{{"format", store_format},
                   {"secrets", Value::List(table.secrets.begin(), table.secrets.end())},
                   {"version", table.version}};
    replace(table_file(table.id), to_value(table.record).set("table", own));
}

void TableStore::remove(const std::string& id) const {
    std::error_code error;
    fs::remove(folder_ / table_file(id), error);
    if (error) refuse_store(folder_, error.message());
}

std::optional<int> TableStore::port() const {
    try {
        const Value json = parse_json(read_source(not_the_games(folder_ / port_file)));
        return static_cast<int>(Stored(json)["port"].whole(1, 65'535));
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

void TableStore::keep_port(int port) const {
    replace(port_file, Value::Map{{"format", store_format}, {"port", port}});
}

void TableStore::replace(const std::string& name, const Value& contents) const {
    const fs::path draft = folder_ / (name + ".part");
    std::ofstream file(draft, std::ios::binary);
    std::error_code error;
    fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write, error);
    file << to_json(contents, JsonStyle::compact);
    file.close();
    if (!file) refuse_store(folder_, std::generic_category().message(errno));
    fs::rename(draft, folder_ / name, error);
    if (error) refuse_store(folder_, error.message());
}

} // namespace playproof::serve
