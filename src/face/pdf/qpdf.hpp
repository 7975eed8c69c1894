#pragma once

#define POINTERHOLDER_TRANSITION 4
#include <qpdf/DLL.h>

// Clang rejects qpdf 11.3's JSON.hh as C++20, and nothing here uses it.
#if defined(__clang__) && QPDF_MAJOR_VERSION == 11 && QPDF_MINOR_VERSION == 3
#define JSON_HH
class JSON;
class InputSource;
#endif

#include <qpdf/QPDF.hh>

#include <string_view>

namespace playproof::face {

using PdfObject = QPDFObjectHandle;

/// The key by which a form that Playproof wrote says that it is a card, with its size and shape.
constexpr const char* own_card_key = "/PlayproofCard";

inline std::string_view view_of(const Buffer& buffer) {
    return {reinterpret_cast<const char*>(buffer.getBuffer()), buffer.getSize()};
}

/// Of a dictionary or a stream. Null for anything else, or if there is no such key.
inline PdfObject entry_of(PdfObject object, const std::string& key) {
    if (object.isStream()) object = object.getDict();
    return object.isDictionary() ? object.getKey(key) : PdfObject::newNull();
}

/// None unless it is an array.
inline std::vector<PdfObject> items_of(PdfObject object) {
    return object.isArray() ? object.getArrayAsVector() : std::vector<PdfObject>();
}

inline double number_of(PdfObject object, double otherwise = 0) {
    return object.isNumber() ? object.getNumericValue() : otherwise;
}

} // namespace playproof::face
