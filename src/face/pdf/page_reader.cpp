#include "face/pdf/page_reader.hpp"

#include "base/fingerprint.hpp"
#include "face/pdf/path_marks.hpp"

#include <qpdf/QPDFPageObjectHelper.hh>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace playproof::face {
namespace {

constexpr std::size_t most_operators_of_a_page = 5'000'000;
constexpr std::size_t most_marks_of_a_page = 1'000'000;
constexpr int deepest_form = 30;
/// In ems. A gap this wide in a line may lead on to the next card.
constexpr double widest_space = 1.5;

Point point_at(double x, double y) { return {Length::from_pt(x), Length::from_pt(y)}; }

Transform matrix_of(const PdfObject& array) {
    const std::vector<PdfObject> n = items_of(array);
    if (n.size() != 6) return {};
    return {number_of(n[0]), number_of(n[1]), number_of(n[2]), number_of(n[3]),
            point_at(number_of(n[4]), number_of(n[5]))};
}

std::optional<Rect> rect_of(const PdfObject& array, const Transform& map = {}) {
    const std::vector<PdfObject> n = items_of(array);
    if (n.size() != 4) return std::nullopt;
    const Point a = point_at(number_of(n[0]), number_of(n[1]));
    const Point b = point_at(number_of(n[2]), number_of(n[3]));
    return map.apply(Rect{std::min(a.x, b.x), std::min(a.y, b.y), distance_between(a.x, b.x),
                          distance_between(a.y, b.y)});
}

std::uint8_t quarters_of(const Transform& map) {
    return static_cast<std::uint8_t>(
        (std::lround(std::atan2(map.yx, map.xx) / (std::numbers::pi / 2)) + 4) % 4);
}

/// Nothing is left if its sides come out below zero.
Rect cropped_to(const Rect& box, const Rect& clip) {
    const Length x = std::max(box.x, clip.x), y = std::max(box.y, clip.y);
    return {x, y, std::min(box.right(), clip.right()) - x,
            std::min(box.bottom(), clip.bottom()) - y};
}

std::uint64_t rounded_look(double number) {
    return static_cast<std::uint64_t>(std::llround(std::clamp(number, -1e9, 1e9) * 1000));
}

struct PdfInk {
    std::uint64_t space = 0, colour = 0;
    std::uint64_t pattern = 0; ///< zero for a plain colour
    bool is_white = false;
};

struct GraphicsState {
    Transform to_page;
    Rect clip;
    Length clip_radius;
    std::uint64_t clip_look = 0;
    PdfInk fill, stroke;
    std::array<std::uint64_t, 3> blending{}; ///< the two opacities and the mode
    std::uint64_t mask = 0, dashes = 0;
    double line_width = 1;
    std::shared_ptr<const PdfFont> font = std::make_shared<PdfFont>();
    double font_size = 0, letter_space = 0, word_space = 0, stretch = 1, leading = 0, rise = 0;
    int text_mode = 0;
};

/// Reads one page or form. Only the page's own operators become steps.
class PageReader {
public:
    PageReader(PageContent& page, PdfResources& shared, std::size_t& operators_left,
               const PdfObject& resources, GraphicsState state, int depth)
        : page_(page), shared_(shared), operators_left_(operators_left), resources_(resources),
          state_(std::move(state)), depth_(depth) {}

    void read(const Operators& operators) {
        if (operators.all.size() >= operators_left_ || page_.marks.size() > most_marks_of_a_page)
            throw std::length_error("operators");
        operators_left_ -= operators.all.size() + 1;
        source_ = &operators;
        for (const Operators::Operator& each : operators.all) {
            operands_ = operators.operands_of(each);
            if (!is_in_path_) step_ = {.begin = each.begin};
            if (follow_layer(each.code) || extend_path(each.code)) continue;
            if (!end_path(each.code)) {
                if (is_in_path_) interrupt_path(each.begin);
                if (!follow_text(each.code) && !follow_colour(each.code)) follow_other(each.code);
            }
            end_step(each.end);
        }
    }

private:
    void end_step(std::uint32_t end) {
        step_.end = end;
        if (depth_ == 0) page_.steps.push_back(step_);
        step_ = {.begin = end};
    }

    /// Viewers allow other operators inside a path, which then takes several steps.
    void interrupt_path(std::uint32_t at) {
        end_step(at);
        is_in_path_ = false;
        was_interrupted_ = true;
    }

    double number(std::size_t at) const { return at < operands_.size() ? operands_[at].number : 0; }
    Point point(std::size_t at) const {
        return state_.to_page.apply(point_at(number(at), number(at + 1)));
    }
    Transform matrix() const {
        return {number(0), number(1), number(2), number(3), point_at(number(4), number(5))};
    }
    std::string_view value(std::size_t at) const {
        return at < operands_.size() ? source_->value_of(operands_[at]) : std::string_view();
    }

    PdfObject resource(const char* category, std::size_t operand) {
        step_.category = category;
        step_.name = value(operand);
        return entry_of(entry_of(resources_, category), step_.name);
    }

    std::uint64_t look_of_operands() const {
        Fingerprint look;
        for (const Operators::Operand& each : operands_) {
            look.add(rounded_look(each.number));
            if (each.size > 0) look.add(source_->value_of(each));
        }
        return look.number();
    }

    bool is_hidden() const { return !layers_.empty() && layers_.back(); }

    void add(Mark mark, const PdfInk& ink) {
        const Rect whole = mark.box;
        mark.box = cropped_to(whole, state_.clip);
        const Rect reach = cropped_to(whole.grown(mark.slack), state_.clip);
        if (is_hidden() || !(reach.width >= Length() && reach.height >= Length())) return;
        if (mark.box.width < Length() || mark.box.height < Length()) {
            mark.box = reach;
            mark.is_unseen = true;
        }
        if (coincide(mark.box, state_.clip, 0.1_mm))
            mark.radius = std::max(mark.radius, state_.clip_radius);
        mark.step = static_cast<std::uint32_t>(page_.steps.size());
        mark.is_white = ink.is_white;
        Fingerprint look;
        look.add(mark.look).add(static_cast<std::uint64_t>(mark.kind)).add(ink.colour);
        mark.rough_look = look.number();
        look.add(ink.space).add(state_.clip_look);
        for (const std::uint64_t each : state_.blending) look.add(each);
        // These stay where they are on the page, whatever is painted through them.
        if (ink.pattern != 0 || state_.mask != 0) {
            look.add(ink.pattern).add(state_.mask);
            look.add(rounded_look(whole.x.pt())).add(rounded_look(whole.y.pt()));
        }
        mark.look = look.number();
        page_.marks.push_back(mark);
    }

    /// Marked content is left out of the steps, so that leaving out others cannot unbalance it.
    bool follow_layer(std::uint32_t code) {
        if (code == code_of("BDC") || code == code_of("BMC")) {
            const bool is_off = value(0) == "/OC" && shared_.is_hidden(resource("/Properties", 1));
            if (is_off && depth_ > 0) page_.has_buried_layer = true;
            layers_.push_back(is_off || is_hidden());
        } else if (code == code_of("EMC")) {
            if (!layers_.empty()) layers_.pop_back();
        } else {
            return code == code_of("DP") || code == code_of("MP");
        }
        return true;
    }

    bool extend_path(std::uint32_t code) {
        const Point last = path_.empty() ? point(0) : path_.points.back();
        const auto from_last = [&]() -> Path& {
            return path_.empty() ? path_.move_to(last) : path_;
        };
        switch (code) {
        case code_of("m"): path_.move_to(point(0)); break;
        case code_of("l"): from_last().line_to(point(0)); break;
        case code_of("c"): from_last().curve_to(point(0), point(2), point(4)); break;
        case code_of("v"): from_last().curve_to(last, point(0), point(2)); break;
        case code_of("y"): from_last().curve_to(point(0), point(2), point(2)); break;
        case code_of("h"): from_last().close(); break;
        case code_of("W"):
        case code_of("W*"): will_clip_ = true; break;
        case code_of("re"): {
            const auto corner = [&](double across, double up) {
                return state_.to_page.apply(
                    point_at(number(0) + across * number(2), number(1) + up * number(3)));
            };
            path_.move_to(corner(0, 0)).line_to(corner(1, 0)).line_to(corner(1, 1));
            path_.line_to(corner(0, 1)).close();
            break;
        }
        default: return false;
        }
        is_in_path_ = true;
        return true;
    }

    bool end_path(std::uint32_t code) {
        const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
            return std::ranges::any_of(names, [&](auto name) { return code_of(name) == code; });
        };
        const bool does_both = is_one_of({"B", "B*", "b", "b*"});
        const bool fills = does_both || is_one_of({"f", "F", "f*"});
        const bool strokes = does_both || is_one_of({"S", "s"});
        if (!fills && !strokes && code != code_of("n")) return false;
        if (!path_.empty()) {
            if (is_one_of({"s", "b", "b*"})) path_.close();
            if (fills) {
                for (const Mark& mark : marks_of_fill(path_)) add(mark, state_.fill);
            }
            if (strokes) stroke_path();
            if (will_clip_) clip_to_path();
        }
        step_.kind = will_clip_ || was_interrupted_ ? Step::Kind::needed : Step::Kind::paint;
        path_.verbs.clear();
        path_.points.clear();
        is_in_path_ = will_clip_ = was_interrupted_ = false;
        return true;
    }

    void stroke_path() {
        const Length width = 1_pt * state_.line_width * state_.to_page.magnification();
        for (Mark& mark : marks_of_stroke(path_, width)) {
            mark.is_dashed = state_.dashes != 0;
            mark.look ^= state_.dashes + rounded_look(width.pt() / 50);
            add(mark, state_.stroke);
        }
    }

    void clip_to_path() {
        const Mark shape = mark_of_path(path_);
        if (lies_inside(shape.box, state_.clip.grown(0.1_mm))) state_.clip_radius = shape.radius;
        state_.clip = cropped_to(shape.box, state_.clip);
        if (path_.points.size() > 5) state_.clip_look = state_.clip_look * 31 + shape.look;
    }

    bool follow_colour(std::uint32_t code) {
        const auto set = [&](PdfInk& ink, std::uint64_t space, double white) {
            const auto is_white = [&](const auto& each) {
                return std::abs(each.number - white) < 0.01;
            };
            ink = {space, look_of_operands(), 0, std::ranges::all_of(operands_, is_white)};
        };
        const auto set_in_space = [&](PdfInk& ink) {
            if (operands_.empty() || operands_.back().size == 0) {
                set(ink, ink.space, operands_.size() == 4 ? 0 : 1);
                // One number may be the tint of a spot colour, where 1 is the darkest.
                ink.is_white = ink.is_white && operands_.size() > 1;
                return;
            }
            const PdfObject pattern = resource("/Pattern", operands_.size() - 1);
            ink = {ink.space, 0, shared_.look_of(pattern) + look_of_operands()};
        };
        switch (code) {
        case code_of("g"):
        case code_of("rg"): set(state_.fill, 0, 1); break;
        case code_of("G"):
        case code_of("RG"): set(state_.stroke, 0, 1); break;
        case code_of("k"): set(state_.fill, 0, 0); break;
        case code_of("K"): set(state_.stroke, 0, 0); break;
        case code_of("cs"): state_.fill = {shared_.look_of(resource("/ColorSpace", 0))}; break;
        case code_of("CS"): state_.stroke = {shared_.look_of(resource("/ColorSpace", 0))}; break;
        case code_of("sc"):
        case code_of("scn"): set_in_space(state_.fill); break;
        case code_of("SC"):
        case code_of("SCN"): set_in_space(state_.stroke); break;
        default: return false;
        }
        return true;
    }

    void start_line(const Transform& line) {
        text_ = line_ = line;
        is_in_line_ = false;
    }

    void move_line(double x, double y) { start_line(Transform::move(point_at(x, y)).then(line_)); }

    bool follow_text(std::uint32_t code) {
        switch (code) {
        case code_of("BT"): start_line({}); break;
        case code_of("Tm"): start_line(matrix()); break;
        case code_of("TD"): state_.leading = -number(1); [[fallthrough]];
        case code_of("Td"): move_line(number(0), number(1)); break;
        case code_of("T*"): move_line(0, -state_.leading); break;
        case code_of("Tc"): state_.letter_space = number(0); break;
        case code_of("Tw"): state_.word_space = number(0); break;
        case code_of("Tz"): state_.stretch = number(0) / 100; break;
        case code_of("TL"): state_.leading = number(0); break;
        case code_of("Ts"): state_.rise = number(0); break;
        case code_of("Tr"):
            state_.text_mode = static_cast<int>(std::clamp(number(0), 0., 7.));
            break;
        case code_of("Tf"):
            state_.font = shared_.font(resource("/Font", 0));
            state_.font_size = number(1);
            break;
        case code_of("\""):
            state_.word_space = number(0);
            state_.letter_space = number(1);
            operands_ = operands_.last(std::min<std::size_t>(operands_.size(), 1));
            [[fallthrough]];
        case code_of("'"):
            move_line(0, -state_.leading);
            show_text();
            step_.kind = Step::Kind::needed;
            break;
        case code_of("Tj"):
        case code_of("TJ"): show_text(); break;
        default: return false;
        }
        return true;
    }

    double advance_of(std::string_view letters) const {
        const PdfFont& font = *state_.font;
        const std::size_t stride = font.has_two_byte_codes ? 2 : 1;
        double advance = 0;
        for (std::size_t at = 0; at < letters.size(); at += stride) {
            const std::uint32_t code = code_of(letters.substr(at, stride));
            const auto width = font.widths.find(code);
            advance +=
                (width == font.widths.end() ? font.usual_width : width->second) * state_.font_size +
                state_.letter_space + (stride == 1 && code == ' ' ? state_.word_space : 0);
        }
        return advance * state_.stretch;
    }

    void add_text(const std::string& letters, double from, double to) {
        if (letters.empty()) return;
        const PdfFont& font = *state_.font;
        const Transform map = text_.then(state_.to_page);
        const Length em = 1_pt * std::abs(state_.font_size) * font.height;
        const Rect line{1_pt * std::min(from, to), 1_pt * state_.rise, 1_pt * std::abs(to - from),
                        em * 0.6};
        Mark mark{.kind = Mark::Kind::text,
                  .is_unseen = state_.text_mode == 3,
                  .turn = quarters_of(map),
                  .amount = static_cast<std::uint32_t>(letters.size() >> font.has_two_byte_codes),
                  .box = map.apply(line),
                  .slack = em * 0.6 * map.magnification()};
        if (font.is_vague) mark.slack = page_.size.width + page_.size.height;
        mark.anchors = {{map.apply(point_at(from, 0)), map.apply(point_at(to, state_.font_size))}};
        mark.look = Fingerprint().add(font.look).add(letters).add(state_.text_mode).number();
        add(mark, state_.text_mode == 1 ? state_.stroke : state_.fill);
    }

    void show_text() {
        step_.kind = state_.text_mode > 3 ? Step::Kind::needed
                     : is_in_line_        ? Step::Kind::paint_on
                                          : Step::Kind::paint;
        is_in_line_ = true;
        std::string letters;
        double from = 0, to = 0;
        for (const Operators::Operand& each : operands_) {
            const double gap = -each.number / 1000;
            if (std::abs(gap) > widest_space) add_text(std::exchange(letters, {}), from, to);
            to += gap * state_.font_size * state_.stretch;
            if (letters.empty()) from = to;
            letters += source_->value_of(each);
            to += advance_of(source_->value_of(each));
        }
        add_text(letters, from, to);
        text_ = Transform::move(point_at(to, 0)).then(text_);
    }

    void follow_other(std::uint32_t code) {
        switch (code) {
        case code_of("q"):
            saved_.push_back(state_);
            step_.kind = Step::Kind::save;
            break;
        case code_of("Q"):
            // One too many paints nothing, and so is left out.
            step_.kind = saved_.empty() ? Step::Kind::paint : Step::Kind::restore;
            if (saved_.empty()) break;
            state_ = std::move(saved_.back());
            saved_.pop_back();
            break;
        case code_of("cm"): state_.to_page = matrix().then(state_.to_page); break;
        case code_of("w"): state_.line_width = std::abs(number(0)); break;
        case code_of("d"): state_.dashes = operands_.size() > 1 ? look_of_operands() : 0; break;
        case code_of("gs"): set_graphics(resource("/ExtGState", 0)); break;
        case code_of("sh"):
            step_.kind = Step::Kind::paint;
            add({.box = state_.clip}, {.pattern = shared_.look_of(resource("/Shading", 0))});
            break;
        case code_of("EI"):
            for (std::size_t at = 0; at < operands_.size(); ++at) {
                if (value(at) == "/CS" || value(at) == "/ColorSpace")
                    resource("/ColorSpace", at + 1);
            }
            add_image(look_of_operands() + state_.fill.colour, 0);
            break;
        case code_of("Do"): show_object(resource("/XObject", 0)); break;
        default: break;
        }
    }

    void set_graphics(const PdfObject& settings) {
        std::size_t at = 0;
        for (const char* key : {"/CA", "/ca", "/BM"}) {
            PdfObject given = entry_of(settings, key);
            const bool is_usual = number_of(given) == 1 || given.isNameAndEquals("/Normal");
            if (!given.isNull()) state_.blending.at(at) = is_usual ? 0 : shared_.look_of(given);
            ++at;
        }
        if (PdfObject mask = entry_of(settings, "/SMask"); !mask.isNull())
            state_.mask = mask.isName() ? 0 : shared_.look_of(mask);
        state_.line_width = number_of(entry_of(settings, "/LW"), state_.line_width);
    }

    void add_image(std::uint64_t look, double pixels_across) {
        step_.kind = Step::Kind::paint;
        const Transform& map = state_.to_page;
        const double inches = std::max(std::hypot(map.xx, map.yx), 0.01) / 72;
        add({.kind = Mark::Kind::image,
             .turn = quarters_of(map),
             .amount =
                 static_cast<std::uint32_t>(std::clamp(pixels_across / inches + 0.5, 0., 1e6)),
             .box = map.apply(Rect{{}, {}, 1_pt, 1_pt}),
             .anchors = {{map.shift, map.apply(point_at(1, 1))}},
             .look = look},
            {});
    }

    void show_object(PdfObject object) {
        step_.kind = Step::Kind::paint;
        if (!object.isStream()) throw std::runtime_error("a picture or drawing is missing");
        const bool is_off = shared_.is_hidden(entry_of(object, "/OC"));
        if (is_off && depth_ > 0) page_.has_buried_layer = true;
        if (is_off || is_hidden()) return;
        if (!entry_of(object, "/Subtype").isNameAndEquals("/Form")) {
            const bool is_stencil = entry_of(object, "/ImageMask").unparse() == "true";
            return add_image(shared_.look_of(object) + (is_stencil ? state_.fill.colour : 0),
                             number_of(entry_of(object, "/Width")));
        }
        if (add_own_card(object)) return;
        if (depth_ == deepest_form) throw std::runtime_error("a drawing contains itself");
        GraphicsState inner = state_;
        inner.to_page = matrix_of(entry_of(object, "/Matrix")).then(state_.to_page);
        if (const auto box = rect_of(entry_of(object, "/BBox"), inner.to_page))
            inner.clip = cropped_to(*box, inner.clip);
        PdfObject own = entry_of(object, "/Resources");
        // A form without resources has those of the page, all of which it may need.
        if (own.isNull()) step_.category = "";
        PageReader(page_, shared_, operators_left_, own.isNull() ? resources_ : own, inner,
                   depth_ + 1)
            .read(*shared_.form(object));
    }

    bool add_own_card(const PdfObject& form) {
        const PdfObject card = entry_of(form, own_card_key);
        const Transform& map = state_.to_page;
        const auto trim = rect_of(entry_of(card, "/Trim"), map);
        if (!trim || std::abs(map.xx * map.yx) > 1e-4 ||
            !lies_inside(*trim, state_.clip.grown(1_mm)))
            return false;
        PdfObject shape = entry_of(card, "/Shape");
        page_.own_cards.push_back({*trim,
                                   shape.isNameAndEquals("/round") ? Shape::round
                                   : shape.isNameAndEquals("/hex") ? Shape::hex
                                                                   : Shape::card,
                                   quarters_of(map), form, map, page_.steps.size()});
        return true;
    }

    PageContent& page_;
    PdfResources& shared_;
    std::size_t& operators_left_;
    PdfObject resources_;
    GraphicsState state_;
    int depth_;

    const Operators* source_ = nullptr;
    std::span<const Operators::Operand> operands_;
    Step step_;
    std::vector<GraphicsState> saved_;
    std::vector<bool> layers_; ///< whether each that is open is hidden
    Path path_;
    bool is_in_path_ = false, will_clip_ = false, was_interrupted_ = false, is_in_line_ = false;
    Transform line_, text_;
};

} // namespace

PageContent read_page(const PdfObject& object, PdfResources& shared) {
    QPDFPageObjectHelper helper(object);
    const auto inherited = [&](const char* key) { return helper.getAttribute(key, false); };
    std::optional<Rect> shown = rect_of(inherited("/MediaBox"));
    if (const auto crop = rect_of(inherited("/CropBox")); crop && shown)
        shown = overlap(*shown, *crop);
    const double unit = number_of(entry_of(object, "/UserUnit"), 1);
    if (!shown || !(std::min(shown->width, shown->height) * unit >= 1_mm) ||
        std::max(shown->width, shown->height) * unit > 20'000_mm)
        throw std::runtime_error("it has no usable size");

    const double quarters = std::round(std::fmod(number_of(inherited("/Rotate")), 360) / 90);
    const Transform turned = Transform::scale(unit, -unit).then(Transform::turn(quarters * 90));
    const Rect box = turned.apply(*shown);
    PageContent page{.size = box.size(),
                     .resources = inherited("/Resources"),
                     .to_page = turned.then(Transform::move({-box.x, -box.y}))};
    page.trim_box = rect_of(entry_of(object, "/TrimBox"), page.to_page);
    page.bleed_box = rect_of(entry_of(object, "/BleedBox"), page.to_page);

    Operators operators = read_operators(object);
    std::size_t operators_left = most_operators_of_a_page;
    PageReader(page, shared, operators_left, page.resources,
               {.to_page = page.to_page, .clip = page.whole()}, 0)
        .read(operators);
    page.operators = std::move(operators.text);
    page.marks.shrink_to_fit();
    page.steps.shrink_to_fit();
    return page;
}

} // namespace playproof::face
