#include "face/qr_code.hpp"

#include "base/owned.hpp"
#include "base/text.hpp"

#include <fmt/core.h>
#include <qrencode.h>

namespace playproof::face {

QrSquares qr_squares(std::string_view text) {
    // The clear margin that the standard asks for, in squares.
    constexpr int quiet_zone = 4;
    const Owned<QRcode, QRcode_free> code(
        QRcode_encodeString8bit(std::string(text).c_str(), 0, QR_ECLEVEL_M));
    if (!code) {
        throw Failure(Code::bad_value,
                      fmt::format("a QR code cannot hold {}", counted(std::ssize(text), "byte")),
                      {}, "give it 1 to 2,331 bytes; a short link scans best");
    }
    Path path;
    const auto is_dark = [&](int x, int y) {
        return x < code->width && (code->data[y * code->width + x] & 1U) != 0;
    };
    for (int y = 0; y < code->width; ++y) {
        for (int x = 0; x < code->width; ++x) {
            const int start = x;
            while (is_dark(x, y)) ++x;
            if (x > start) {
                path.append(Path::rectangle({1_pt * (start + quiet_zone), 1_pt * (y + quiet_zone),
                                             1_pt * (x - start), 1_pt}));
            }
        }
    }
    return {std::move(path), code->width + 2 * quiet_zone};
}

ShapeItem squares_in(const QrSquares& squares, const Rect& box, Colour colour) {
    const double scale = box.width.pt() / squares.width;
    return {squares.dark.transformed(
                Transform::scale(scale, scale).then(Transform::move({box.x, box.y}))),
            colour};
}

} // namespace playproof::face
