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

namespace playproof::pdf {

using Object = QPDFObjectHandle;

inline std::string_view view_of(const Buffer& buffer) {
    return {reinterpret_cast<const char*>(buffer.getBuffer()), buffer.getSize()};
}

/// Gives a stream data that is compressed already. It is kept as it is, and not copied.
void set_encoded(Object stream, std::string data, const char* filter,
                 const Object& parameters = Object::newNull());
/// Gives a page or a form its operators.
void set_content(const Object& stream, std::string_view operators);

/// Gives the file its title and ID. `more` holds further entries of its Info, as PDF writes them.
void describe(QPDF& file, const std::string& title, const std::string& more = {});

/// The file as it now stands, less all that its catalogue no longer reaches.
std::string bytes_of(QPDF& file, const char* version = "1.7");

} // namespace playproof::pdf
