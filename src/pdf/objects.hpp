#pragma once

#include "face/pdf/qpdf.hpp"

namespace playproof::pdf {

using Object = face::PdfObject;
using face::view_of;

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
