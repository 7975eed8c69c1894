#include "pdf/objects.hpp"

#include "base/deflate.hpp"

#include "base/fingerprint.hpp"
#include <qpdf/Pl_String.hh>
#include <qpdf/QPDFWriter.hh>

namespace playproof::pdf {

void set_encoded(Object stream, std::string data, const char* filter, const Object& parameters) {
    const auto kept = std::make_shared<const std::string>(std::move(data));
    const auto provide = [kept](Pipeline* out) {
        out->write(kept->data(), kept->size());
        out->finish();
    };
    stream.replaceStreamData(provide, Object::newName(filter), parameters);
    stream.setFilterOnWrite(false);
}

void set_content(const Object& stream, std::string_view operators) {
    set_encoded(stream, deflated(operators), "/FlateDecode");
}

void describe(QPDF& file, const std::string& title, const std::string& more) {
    Object info = Object::parse("<< /Creator (Playproof) /Producer (Playproof) " + more + " >>");
    info.replaceKey("/Title", Object::newUnicodeString(title));
    file.getTrailer().replaceKey("/Info", file.makeIndirectObject(info));
    const Object id = Object::newString(Fingerprint().add(title).hex());
    file.getTrailer().replaceKey("/ID", Object::newArray({id, id}));
}

std::string bytes_of(QPDF& file, const char* version) {
    // Room that stays unused costs nothing, while growing copies the whole file several times.
    std::string bytes;
    bytes.reserve(std::size_t{32} << 20U);
    Pl_String out("pdf", nullptr, bytes);
    QPDFWriter writer(file);
    writer.setOutputPipeline(&out);
    writer.setStreamDataMode(qpdf_s_preserve);
    writer.setMinimumPDFVersion(version);
    // The usual ID holds the time; this leaves the one in the trailer, and costs no hashing.
    writer.setStaticID(true);
    writer.write();
    return bytes;
}

} // namespace playproof::pdf
