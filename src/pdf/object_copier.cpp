#include "pdf/object_copier.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace playproof::pdf {
namespace {

/// These lead back to the rest of their document, or hold an editor's private copy of the art.
bool is_left_behind(std::string_view key) {
    constexpr std::array<std::string_view, 5> keys{"/Parent", "/PieceInfo", "/Metadata",
                                                   "/StructParent", "/StructParents"};
    return std::ranges::count(keys, key) > 0;
}

} // namespace

std::string ObjectCopier::copied(const Object& object) {
    std::string text = direct_text(object);
    write_waiting();
    return text;
}

int ObjectCopier::add_stream(const std::string& keys, const Object& stream) {
    const int number = file_.reserve();
    write_stream(number, keys, stream);
    write_waiting();
    return number;
}

void ObjectCopier::write_stream(int number, const std::string& keys, Object stream) {
    const std::string own_keys = entries(stream.getDict(), true);
    file_.write_stream(number, keys + own_keys, view_of(*stream.getRawStreamData()));
}

/// From a list, since a chain of references may be longer than the stack is deep.
void ObjectCopier::write_waiting() {
    while (!waiting_.empty()) {
        auto [number, object] = std::move(waiting_.back());
        waiting_.pop_back();
        if (object.isStream()) {
            write_stream(number, {}, object);
        } else {
            file_.write(number, direct_text(object));
        }
    }
}

std::string ObjectCopier::text_of(const Object& object) {
    if (!object.isIndirect()) return direct_text(object);
    int& number = numbers_[object.getObjectID()];
    if (number == 0 && substitute_) number = substitute_(object).value_or(0);
    if (number == 0) waiting_.emplace_back(number = file_.reserve(), object);
    return reference(number);
}

std::string ObjectCopier::direct_text(Object object) {
    if (object.isDictionary()) return "<< " + entries(object, false) + ">>";
    if (!object.isArray()) return object.unparseResolved();
    std::string text = "[ ";
    for (const Object& item : object.getArrayAsVector()) text += text_of(item) + ' ';
    return text + ']';
}

std::string ObjectCopier::entries(Object dictionary, bool is_stream) {
    std::string text;
    for (const auto& [key, value] : dictionary.getDictAsMap()) {
        if ((is_stream && key == "/Length") || is_left_behind(key)) continue;
        text +=
            (std::ranges::all_of(key.substr(1), is_name_char) ? key
                                                              : Object::newName(key).unparse()) +
            ' ' + text_of(value) + ' ';
    }
    return text;
}

} // namespace playproof::pdf
