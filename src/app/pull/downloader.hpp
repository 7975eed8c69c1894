#pragma once

#include <chrono>
#include <memory>
#include <stdexcept>
#include <string>

namespace playproof::app {

/// Why a download is of no use.
struct DownloadFault : std::runtime_error {
    DownloadFault(const std::string& problem, std::string advice, bool silent = false)
        : std::runtime_error(problem), hint(std::move(advice)), had_no_answer(silent) {}

    std::string hint;
    bool had_no_answer;
};

/// Fetches files over http and https, one at a time, and keeps connections open between them.
class Downloader {
public:
    explicit Downloader(std::chrono::seconds patience);

    /// The whole file. Throws a DownloadFault for anything else, such as a sign-in page.
    std::string fetch(const std::string& address, std::size_t most_bytes);

private:
    std::chrono::seconds patience_;
    std::unique_ptr<void, void (*)(void*)> curl_;
};

} // namespace playproof::app
