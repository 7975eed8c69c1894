#include "base/files/read_file.hpp"

#include "base/diagnostic.hpp"
#include "base/files/outside_files.hpp"
#include "base/owned.hpp"
#include "base/text.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace playproof {
namespace {

/// The wide encoding that a BOM declares, or that the zero bytes of Latin text give away.
std::optional<std::string> wide_encoding(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
    if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
    if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
    if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
    const std::string_view start = bytes.substr(0, 400);
    std::size_t odd_zeros = 0;
    std::size_t even_zeros = 0;
    for (std::size_t at = 0; at < start.size(); ++at) {
        if (start[at] == '\0') ++(at % 2 == 0 ? even_zeros : odd_zeros);
    }
    if (odd_zeros > start.size() / 8 && even_zeros <= odd_zeros / 8) return "UTF-16LE";
    if (even_zeros > start.size() / 8 && odd_zeros <= even_zeros / 8) return "UTF-16BE";
    return std::nullopt;
}

std::size_t valid_utf8_length(std::string_view bytes) {
    if (bytes.empty()) return 0;
    const char* end = nullptr;
    g_utf8_validate_len(bytes.data(), bytes.size(), &end);
    return static_cast<std::size_t>(end - bytes.data());
}

} // namespace

std::string read_bytes(const fs::path& path, const Place& named_at, std::size_t limit) {
    const auto failure = [&](Code code, std::string_view problem, std::string hint) {
        return Failure(code, fmt::format("\"{}\" {}", path.string(), problem),
                       named_at.source ? named_at : place_of_file(path), std::move(hint));
    };
    admit_file(path, named_at);
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        throw failure(Code::missing_file, "does not exist", missing_file_hint(path));
    }
    if (!error && !fs::is_regular_file(status)) {
        throw failure(Code::unreadable_file,
                      fs::is_directory(status) ? "is a folder" : "is not a file",
                      "name an ordinary file");
    }
    const std::uintmax_t size = fs::file_size(path, error);
    if (!error && size > limit) {
        throw failure(Code::too_large, fmt::format("is larger than {} MiB", limit / mebibyte),
                      "check that it is the right file, or make it smaller");
    }
    std::ifstream file(path, std::ios::binary);
    std::string bytes(error ? 0 : size, '\0');
    if (!file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
        throw failure(Code::unreadable_file,
                      fmt::format("cannot be read: {}", std::strerror(errno)),
                      "check its permissions, and that no other program is writing it");
    }
    return bytes;
}

std::optional<std::string> decode_as(std::string_view bytes, const std::string& encoding) {
    if (bytes.empty()) return "";
    gsize size = 0;
    gsize used = 0;
    const Owned<gchar, g_free> text(g_convert(bytes.data(), static_cast<gssize>(bytes.size()),
                                              "UTF-8", encoding.c_str(), &used, &size, nullptr));
    if (!text || used != bytes.size()) return std::nullopt;
    return std::string(text.get(), size);
}

std::optional<std::string> decode_unicode(std::string_view bytes) {
    const auto encoding = wide_encoding(bytes);
    auto text = encoding ? decode_as(bytes, *encoding) : std::optional<std::string>(bytes);
    if (!text) return std::nullopt;
    // DOS programs end a text file with Ctrl-Z.
    if (text->ends_with('\x1A')) text->pop_back();
    if (valid_utf8_length(*text) != text->size()) return std::nullopt;
    while (text->starts_with("\xEF\xBB\xBF")) text->erase(0, 3);
    return text;
}

std::string with_plain_line_ends(std::string text) {
    text = replace_all(replace_all(std::move(text), "\r\r\n", "\n"), "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    return text;
}

SourcePtr decode_source(const fs::path& path, std::string_view bytes) {
    if (auto text = decode_unicode(bytes)) {
        return std::make_shared<Source>(path, with_plain_line_ends(std::move(*text)));
    }
    if (bytes.find('\0') != std::string_view::npos) {
        throw Failure(Code::encoding, "this is not a text file, or it is cut short",
                      place_of_file(path), "save it as plain text in UTF-8");
    }
    const std::string before =
        with_plain_line_ends(std::string(bytes.substr(0, valid_utf8_length(bytes))));
    const auto shown = std::make_shared<Source>(
        path, with_plain_line_ends(decode_as(bytes, "ISO-8859-1").value_or("")));
    throw Failure(Code::encoding,
                  "this file is not in UTF-8: it seems to be saved in an older encoding, such as "
                  "Windows-1252 (\"ANSI\")",
                  {shown, static_cast<int>(std::ranges::count(before, '\n')) + 1},
                  "save it again, choosing UTF-8 as the encoding");
}

SourcePtr read_source(const fs::path& path, const Place& named_at) {
    return decode_source(path, read_bytes(path, named_at));
}

fs::path resolve_path(const Place& typed_at, std::string_view typed) {
    const fs::path folder = typed_at.source ? typed_at.source->path().parent_path() : fs::path();
    const fs::path joined = folder / replace_all(std::string(typed), "\\", "/");
    // The short form reads better, but ".." after a linked folder leads somewhere else.
    const fs::path tidy = joined.lexically_normal();
    std::error_code error;
    return fs::exists(joined, error) && !fs::equivalent(joined, tidy, error) ? joined : tidy;
}

} // namespace playproof
