#include "app/pull/downloader.hpp"

#include "base/files/read_file.hpp"
#include "base/late_library.hpp"
#include "base/text.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>

namespace playproof::app {
namespace {

constexpr long most_redirects = 10;
constexpr long seconds_to_connect = 20;
constexpr const char* sharing_hint = "pull cannot sign in: share it with anyone who has the link, "
                                     "and give the link of the file itself";

struct CurlLibrary : LateLibrary {
    using LateLibrary::LateLibrary;
    PLAYPROOF_LATE_FUNCTION(curl_easy_init);
    PLAYPROOF_LATE_FUNCTION(curl_easy_cleanup);
    PLAYPROOF_LATE_FUNCTION(curl_easy_setopt);
    PLAYPROOF_LATE_FUNCTION(curl_easy_perform);
    PLAYPROOF_LATE_FUNCTION(curl_easy_getinfo);
    PLAYPROOF_LATE_FUNCTION(curl_easy_strerror);
};

const CurlLibrary& libcurl() {
    static const CurlLibrary library(PLAYPROOF_LIBCURL);
    return library;
}

struct Received {
    std::size_t limit = 0;
    std::string bytes;
    bool is_too_large = false;
};

/// Counts what is unpacked, since a server may compress it.
std::size_t receive(const char* data, std::size_t /*one*/, std::size_t size, void* into) noexcept {
    auto& received = *static_cast<Received*>(into);
    received.is_too_large = size > received.limit - received.bytes.size();
    if (received.is_too_large) return 0;
    received.bytes.append(data, size);
    return size;
}

bool is_web_page(std::string_view bytes, std::string_view content_type) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    std::string start(trim(bytes.substr(0, 2048)));
    std::ranges::transform(start, start.begin(), [](char c) {
        return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    });
    const auto has = [&](std::string_view part) { return start.find(part) != std::string::npos; };
    const bool has_page_tags =
        has("<html") || has("<!doctype html") || has("<body") || has("<form");
    const bool starts_with_tag = start.starts_with('<') && !has("<svg");
    // Some servers call everything HTML, so that alone is not enough.
    return content_type.starts_with("text/html") ? has_page_tags || starts_with_tag
                                                 : has_page_tags && starts_with_tag;
}

void refuse_status(long status) {
    if (status == 200 || status == 203) return;
    const auto fault = [&](std::string_view meaning, const char* hint) {
        return DownloadFault(fmt::format("the server {} (status {})", meaning, status), hint);
    };
    if (status == 401 || status == 403) throw fault("wants you to sign in", sharing_hint);
    if (status == 404 || status == 410)
        throw fault("has no such file", "copy the link again, and check that the file is shared");
    if (status == 429 || status >= 500) throw fault("is failing or busy", "try again later");
    throw fault("did not send the file", "check that the link opens the file in a browser");
}

void refuse_transfer(CURLcode result, std::chrono::seconds patience) {
    switch (result) {
    case CURLE_OK: return;
    case CURLE_PARTIAL_FILE:
    case CURLE_RECV_ERROR:
    case CURLE_HTTP2_STREAM:
    case CURLE_GOT_NOTHING: throw DownloadFault("the download was cut off", "try again");
    case CURLE_OPERATION_TIMEDOUT:
        throw DownloadFault(
            "the server took too long",
            fmt::format("try again, or give --timeout more seconds than {}", patience.count()),
            true);
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
        throw DownloadFault("the server cannot be reached",
                            "check the address, and your connection", true);
    case CURLE_TOO_MANY_REDIRECTS:
        throw DownloadFault(fmt::format("it redirects more than {} times", most_redirects),
                            sharing_hint);
    case CURLE_UNSUPPORTED_PROTOCOL:
        throw DownloadFault("it leads to something other than http or https",
                            "give the link of the file itself");
    default:
        throw DownloadFault(libcurl().curl_easy_strerror(result),
                            "check that the link opens the file in a browser");
    }
}

} // namespace

Downloader::Downloader(std::chrono::seconds patience)
    : patience_(patience), curl_(libcurl().curl_easy_init(), libcurl().curl_easy_cleanup) {
    CURL* curl = curl_.get();
    if (!curl) throw std::bad_alloc();
    const auto set = libcurl().curl_easy_setopt;
    set(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    set(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
    set(curl, CURLOPT_FOLLOWLOCATION, 1L);
    set(curl, CURLOPT_MAXREDIRS, most_redirects);
    set(curl, CURLOPT_CONNECTTIMEOUT, seconds_to_connect);
    set(curl, CURLOPT_TIMEOUT, static_cast<long>(patience.count()));
    set(curl, CURLOPT_NOSIGNAL, 1L);
    set(curl, CURLOPT_ACCEPT_ENCODING, "");
    set(curl, CURLOPT_USERAGENT, "playproof");
    // Sharing sites set a cookie on the way to the file. None is read from the disk or saved.
    set(curl, CURLOPT_COOKIEFILE, "");
    set(curl, CURLOPT_WRITEFUNCTION, receive);
}

std::string Downloader::fetch(const std::string& address, std::size_t most_bytes) {
    CURL* curl = curl_.get();
    Received received{most_bytes};
    libcurl().curl_easy_setopt(curl, CURLOPT_URL, address.c_str());
    libcurl().curl_easy_setopt(curl, CURLOPT_WRITEDATA, &received);
    libcurl().curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE,
                               static_cast<curl_off_t>(most_bytes));
    const CURLcode result = libcurl().curl_easy_perform(curl);
    if (received.is_too_large || result == CURLE_FILESIZE_EXCEEDED) {
        throw DownloadFault(fmt::format("it is larger than {} MiB", most_bytes / mebibyte),
                            "check that it is the right file, or make it smaller");
    }
    refuse_transfer(result, patience_);
    long status = 0;
    const char* content_type = nullptr;
    libcurl().curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    libcurl().curl_easy_getinfo(curl, CURLINFO_CONTENT_TYPE, &content_type);
    refuse_status(status);
    if (is_web_page(received.bytes, content_type ? content_type : ""))
        throw DownloadFault("it gives a web page, most likely one to sign in on", sharing_hint);
    if (trim(received.bytes).empty())
        throw DownloadFault("it gives an empty file",
                            "check that the link opens the file in a browser");
    return std::move(received.bytes);
}

} // namespace playproof::app
