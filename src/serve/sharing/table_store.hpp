#pragma once

#include "base/platform.hpp"
#include "serve/playtests/record.hpp"

namespace playproof::serve {

/// All that it takes to go on with a game.
struct TableState {
    std::string id;
    PlaytestRecord record;
    std::vector<std::string> secrets; ///< by seat; empty but for a guest's
    std::int64_t version = 0;

    bool has_guests() const;
};

/// 128 bits from the system's source of secrets, as 32 hex digits.
std::string fresh_secret();
/// The seat, from 1, that the secret opens. It takes as long however much of a guess is right.
std::optional<int> seat_opened_by(const std::vector<std::string>& secrets, std::string_view guess);

/// Where one game's shared tables outlast the server. Their links and seeds are secrets, so it is a
/// private folder of the user's, away from the game and its output, which get committed and mailed.
/// Any thread may call it, and it throws a Failure when the disk refuses.
class TableStore {
public:
    /// Refuses a game that another server is sharing.
    explicit TableStore(const fs::path& game);

    /// A file that cannot be read is noted, and stays.
    std::vector<TableState> read_all(Diagnostics& diagnostics) const;
    bool has_tables() const { return !table_files().empty(); }
    void write(const TableState& table) const;
    void remove(const std::string& id) const;

    /// The port that the links have named so far.
    std::optional<int> port() const;
    void keep_port(int port) const;

private:
    std::vector<fs::path> table_files() const;
    void replace(const std::string& name, const Value& contents) const;

    fs::path folder_;
    platform::FileLock claim_;
};

} // namespace playproof::serve
