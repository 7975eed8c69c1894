#include "game/path.hpp"

#include <charconv>
#include <cmath>
#include <complex>
#include <numbers>

namespace playproof {
namespace {

using Vector = std::complex<double>;

Point to_point(Vector at) { return {Length::from_pt(at.real()), Length::from_pt(at.imag())}; }

class PathReader {
public:
    explicit PathReader(std::string_view data) : rest_(data) {}

    std::optional<Path> read() {
        char command = 0;
        while (skip_gaps(), !rest_.empty() && !failed_) {
            if (is_command(rest_.front())) {
                command = rest_.front();
                rest_.remove_prefix(1);
            }
            const char verb = static_cast<char>(command | 0x20);
            if (path_.empty() && verb != 'm') return std::nullopt;
            base_ = command == verb ? at_ : Vector();
            step(verb);
            previous_ = verb;
            // More numbers after a move are lines, and none may follow a close.
            if (verb == 'm') command = command == 'm' ? 'l' : 'L';
            if (verb == 'z') command = 0;
        }
        return failed_ || path_.empty() ? std::nullopt : std::optional(path_);
    }

private:
    static bool is_command(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

    void skip_gaps() {
        rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" ,\t\r\n+")));
    }

    /// A flag is one digit, which the next number may touch.
    double number(bool is_flag = false) {
        skip_gaps();
        const std::string_view digits = is_flag ? rest_.substr(0, 1) : rest_;
        double value = 0;
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
        if (error != std::errc() || !(std::abs(value) < 1e6)) failed_ = true;
        rest_.remove_prefix(static_cast<std::size_t>(end - digits.begin()));
        return failed_ ? 0 : value;
    }

    Vector point() {
        const double x = number();
        return base_ + Vector(x, number());
    }

    Vector mirrored_handle(std::string_view after) const {
        return after.find(previous_) == std::string_view::npos ? at_ : at_ * 2.0 - handle_;
    }

    void line(Vector to) { path_.line_to(to_point(at_ = to)); }

    void curve(Vector first, Vector second, Vector to) {
        path_.curve_to(to_point(first), to_point(second), to_point(at_ = to));
    }

    void cubic(Vector first) {
        handle_ = point();
        curve(first, handle_, point());
    }

    void quadratic(Vector handle) {
        const Vector to = point();
        handle_ = handle;
        curve((at_ + handle * 2.0) / 3.0, (to + handle * 2.0) / 3.0, to);
    }

    /// Solved where the ellipse is the unit circle, then drawn as up to four curves.
    void arc() {
        double rx = std::abs(number());
        double ry = std::abs(number());
        const Vector tilt = std::polar(1.0, number() * std::numbers::pi / 180);
        const bool is_large = number(true) != 0;
        const bool clockwise = number(true) != 0;
        const Vector to = point();
        if (rx < 1e-6 || ry < 1e-6 || std::abs(to - at_) < 1e-6) return line(to);
        const Vector level = (at_ - to) / 2.0 / tilt;
        Vector half(level.real() / rx, level.imag() / ry);
        const double stretch = std::max(1.0, std::abs(half));
        rx *= stretch, ry *= stretch, half /= stretch;
        const double depth = std::sqrt(std::max(0.0, 1 / std::norm(half) - 1));
        const Vector centre = half * Vector(0, is_large == clockwise ? depth : -depth);
        double sweep = std::arg((-half - centre) / (half - centre));
        if (clockwise != (sweep > 0)) sweep += (clockwise ? 2 : -2) * std::numbers::pi;
        const Vector middle = (at_ + to) / 2.0;
        const auto placed = [&](Vector unit) {
            return middle + tilt * Vector((unit + centre).real() * rx, (unit + centre).imag() * ry);
        };
        const Vector handle(1, std::tan(sweep / 16) * 4 / 3);
        Vector from = half - centre;
        for (int part = 0; part < 4; ++part) {
            const Vector next = from * std::polar(1.0, sweep / 4);
            curve(placed(from * handle), placed(next * std::conj(handle)), placed(next));
            from = next;
        }
    }

    void step(char verb) {
        switch (verb) {
        case 'm': path_.move_to(to_point(start_ = at_ = point())); break;
        case 'l': line(point()); break;
        case 'h': line({base_.real() + number(), at_.imag()}); break;
        case 'v': line({at_.real(), base_.imag() + number()}); break;
        case 'c': cubic(point()); break;
        case 's': cubic(mirrored_handle("cs")); break;
        case 'q': quadratic(point()); break;
        case 't': quadratic(mirrored_handle("qt")); break;
        case 'a': arc(); break;
        case 'z':
            path_.close();
            at_ = start_;
            break;
        default: failed_ = true;
        }
    }

    std::string_view rest_;
    Path path_;
    Vector at_, start_, base_, handle_;
    char previous_ = 'm';
    bool failed_ = false;
};

} // namespace

std::optional<Path> parse_svg_path(std::string_view data) { return PathReader(data).read(); }

} // namespace playproof
