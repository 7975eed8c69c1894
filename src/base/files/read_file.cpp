#include "base/files/read_file.hpp"

#include "base/diagnostic.hpp"
#include "base/files/decode_text.hpp"
#include "base/files/outside_files.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace playproof {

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
                      "close it in any program that has it open, such as Excel, and check its "
                      "permissions");
    }
    return bytes;
}

std::string with_plain_line_ends(std::string text) {
    text = replace_all(replace_all(std::move(text), "\r\r\n", "\n"), "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    return text;
}

SourcePtr decode_source(const fs::path& path, std::string_view bytes) {
    DecodedText decoded = decode_text(bytes);
    SourcePtr source = std::make_shared<Source>(path, std::move(decoded.text));
    if (decoded.is_whole && decoded.is_unicode()) return source;
    if (bytes.find('\0') != std::string_view::npos) {
        throw Failure(Code::encoding, "this is not a text file, or it is cut short",
                      place_of_file(path), "save it as plain text in UTF-8");
    }
    const std::string before = decode_text(bytes, "utf-8").text;
    throw Failure(Code::encoding,
                  decoded.is_unicode()
                      ? "this line is not in UTF-8, as the rest of the file is"
                      : "this file is not in UTF-8: it seems to be saved as " + decoded.encoding,
                  {source, static_cast<int>(std::ranges::count(before, '\n')) + 1},
                  "save it again, choosing UTF-8 as the encoding");
}

SourcePtr read_source(const fs::path& path, const Place& named_at) {
    return decode_source(path, read_bytes(path, named_at));
}

} // namespace playproof
