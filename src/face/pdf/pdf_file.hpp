#pragma once

#include "base/diagnostic.hpp"
#include "face/pdf/page_content.hpp"
#include "face/pdf/resources.hpp"

#include <mutex>

namespace playproof::face {

/// Somebody's PDF, read into memory and found whole. Any thread may use it.
class PdfFile {
public:
    /// Throws a Failure for a file that is encrypted, damaged or over the limits.
    PdfFile(fs::path path, const Place& named_at);

    const fs::path& path() const { return path_; }
    std::uint64_t fingerprint() const { return fingerprint_; }
    int page_count() const { return static_cast<int>(pages_.size()); }
    /// Its index of objects was wrong, and has been made again.
    bool was_repaired() const { return was_repaired_; }
    /// What it asks of the print dialog, such as "/DuplexFlipLongEdge"; empty for nothing.
    const std::string& duplex() const { return duplex_; }

    /// Counted from 1. Throws a Failure as the constructor does.
    std::shared_ptr<const PageContent> page(int number);

    /// To be held while any of its objects is used, since qpdf reads them as it goes.
    std::unique_lock<std::recursive_mutex> lock() { return std::unique_lock(lock_); }
    QPDF& objects() { return *objects_; }

private:
    void open();
    void check_streams();
    [[noreturn]] void refuse_damage(std::string_view detail) const;
    [[noreturn]] void refuse_size(std::string_view problem) const;

    fs::path path_;
    Place place_;
    std::string bytes_;
    std::uint64_t fingerprint_ = 0;
    std::shared_ptr<QPDF> objects_ = QPDF::create();
    std::vector<PdfObject> pages_;
    std::optional<PdfResources> resources_;
    bool was_repaired_ = false;
    std::string duplex_;

    std::recursive_mutex lock_;
    std::map<int, std::shared_ptr<const PageContent>> kept_;
    std::size_t kept_bytes_ = 0;
};

} // namespace playproof::face
