#pragma once

// Turns the bytes of any text file into UTF-8. ICU names the encoding, and iconv converts it.

#include <string>
#include <string_view>
#include <vector>

namespace playproof {

inline constexpr const char* western_encoding = "windows-1252";

struct DecodedText {
    /// UTF-8 with LF line ends and no BOM. It stops short at the first byte that is not text.
    std::string text;
    bool is_whole = true;
    std::string encoding;               ///< in lower case, as iconv knows it
    std::vector<std::string> as_likely; ///< the encodings that ICU ranks level with that one

    bool is_unicode() const { return encoding.starts_with("utf"); }
};

/// `encoding` is for a file that is not in Unicode, so a setting that was left behind does no harm.
DecodedText decode_text(std::string_view bytes, const std::string& encoding = {});
bool is_known_encoding(const std::string& encoding);

} // namespace playproof
