#include "pdf/ink_conversion.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::pdf {
namespace {

/// A straight line in RGB is a curve in inks, which is followed in this many steps.
constexpr int gradient_samples = 64;

/// Changes each operator that sets an RGB colour for one that sets inks.
class ColourFilter : public Object::TokenFilter {
public:
    explicit ColourFilter(const InkRule& inks_of) : inks_of_(inks_of) {}

    void handleToken(const QPDFTokenizer::Token& token) override {
        const auto type = token.getType();
        const std::string& word = token.getValue();
        if (type == QPDFTokenizer::tt_integer || type == QPDFTokenizer::tt_real) {
            operands_.emplace_back(text_.size(), parse_number(word).value_or(0));
        } else if (type == QPDFTokenizer::tt_word) {
            const auto given = std::exchange(operands_, {});
            if ((word == "rg" || word == "RG") && given.size() == 3) {
                text_.resize(given[0].first);
                for (const int ink : inks_of_({given[0].second, given[1].second, given[2].second}))
                    text_ += fmt::format("{:.5g} ", ink / 255.0);
                text_ += word == "rg" ? 'k' : 'K';
                return;
            }
        }
        text_ += token.getRawValue();
    }

    const std::string& text() const { return text_; }

private:
    const InkRule& inks_of_;
    std::string text_;
    std::vector<std::pair<std::size_t, double>> operands_; ///< where each starts, and its value
};

std::map<std::string, Object> entries_of(Object dictionary) {
    return dictionary.isDictionary() ? dictionary.getDictAsMap() : std::map<std::string, Object>();
}

bool paints_opaquely(Object state) {
    const auto is_full = [&](const char* key) {
        return !state.hasKey(key) || state.getKey(key).getNumericValue() >= 1;
    };
    const auto is_only = [&](const char* key, const char* name) {
        return !state.hasKey(key) || state.getKey(key).isNameAndEquals(name);
    };
    return is_full("/CA") && is_full("/ca") && is_only("/SMask", "/None") &&
           is_only("/BM", "/Normal");
}

face::Colour colour_in(Object parts) {
    return {parts.getArrayItem(0).getNumericValue(), parts.getArrayItem(1).getNumericValue(),
            parts.getArrayItem(2).getNumericValue()};
}

bool has_type(Object dictionary, const char* key, int type) {
    return dictionary.isDictionary() && dictionary.getKey(key).isInteger() &&
           dictionary.getKey(key).getIntValue() == type;
}

} // namespace

bool InkConversion::is_new(const Object& object) {
    return !object.isIndirect() || seen_.insert(object.getObjectID()).second;
}

bool InkConversion::convert_page(Object page) {
    return convert_stream(page.getKey("/Contents"), page.getKey("/Resources"));
}

bool InkConversion::convert_stream(Object content, Object resources) {
    ColourFilter filter(inks_of_);
    content.filterAsContents(&filter);
    set_content(content, filter.text());
    if (!is_new(resources)) return true;
    for (const auto& state : entries_of(resources.getKey("/ExtGState"))) {
        if (!paints_opaquely(state.second)) return false;
    }
    for (auto& entry : entries_of(resources.getKey("/Pattern"))) {
        Object& pattern = entry.second;
        if (!has_type(pattern, "/PatternType", 2)) return false;
        if (is_new(pattern) && !convert_shading(pattern.getKey("/Shading"))) return false;
    }
    for (const auto& shading : entries_of(resources.getKey("/Shading"))) {
        if (!convert_shading(shading.second)) return false;
    }
    return convert_objects(resources.getKey("/XObject"));
}

bool InkConversion::convert_objects(Object objects) {
    for (auto& [name, object] : entries_of(objects)) {
        if (object.isImage(false)) {
            const std::optional<Object> image = image_for_(object);
            if (!image) return false;
            objects.replaceKey(name, *image);
        } else if (is_new(object)) {
            // Cairo makes every form a transparency group, which opaque paint has no need of.
            object.getDict().removeKey("/Group");
            if (!convert_stream(object, object.getDict().getKey("/Resources"))) return false;
        }
    }
    return true;
}

bool InkConversion::convert_shading(Object shading) {
    if (!is_new(shading)) return true;
    if (!has_type(shading, "/ShadingType", 2) && !has_type(shading, "/ShadingType", 3))
        return false;
    if (!shading.getKey("/ColorSpace").isNameAndEquals("/DeviceRGB")) return false;
    const std::optional<Object> function = converted_function(shading.getKey("/Function"));
    if (!function) return false;
    shading.replaceKey("/ColorSpace", Object::newName("/DeviceCMYK"));
    shading.replaceKey("/Function", *function);
    return true;
}

/// Cairo's are either a blend of two colours, or a row of other functions.
std::optional<Object> InkConversion::converted_function(Object function) {
    if (has_type(function, "/FunctionType", 3)) {
        std::vector<Object> parts;
        for (const Object& part : function.getKey("/Functions").getArrayAsVector()) {
            const std::optional<Object> converted = converted_function(part);
            if (!converted) return std::nullopt;
            parts.push_back(*converted);
        }
        Object row = function.shallowCopy();
        row.replaceKey("/Functions", Object::newArray(parts));
        return row;
    }
    if (!has_type(function, "/FunctionType", 2)) return std::nullopt;
    const face::Colour from = colour_in(function.getKey("/C0"));
    const face::Colour to = colour_in(function.getKey("/C1"));
    std::string samples;
    for (int step = 0; step < gradient_samples; ++step) {
        const Inks inks = inks_of_(face::mix(from, to, step / (gradient_samples - 1.0)));
        samples.append(inks.begin(), inks.end());
    }
    Object sampled = Object::newStream(&file_);
    sampled.replaceDict(Object::parse(fmt::format(
        "<< /FunctionType 0 /Domain [0 1] /Range [0 1 0 1 0 1 0 1] /Size [{}] /BitsPerSample 8 >>",
        gradient_samples)));
    set_content(sampled, samples);
    return sampled;
}

} // namespace playproof::pdf
