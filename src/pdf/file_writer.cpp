#include "pdf/file_writer.hpp"

#include "base/diagnostic.hpp"
#include "base/invariant.hpp"

#include <fmt/core.h>

namespace playproof::pdf {
namespace {

/// The table of objects has ten digits for a position.
constexpr std::uint64_t last_position = 9'999'999'999;

} // namespace

std::string reference(int number) { return fmt::format("{} 0 R", number); }

FileWriter::FileWriter(ByteSink sink) : sink_(std::move(sink)) {
    put("%PDF-1.7\n%\xBF\xF7\xA2\xFE\n");
}

int FileWriter::reserve() {
    positions_.push_back(0);
    return static_cast<int>(positions_.size());
}

void FileWriter::write(int number, std::string_view object) {
    begin_object(number);
    put(object);
    put("\nendobj\n");
}

void FileWriter::write_stream(int number, std::string_view keys, std::string_view data) {
    begin_object(number);
    put(fmt::format("<< {} /Length {} >>\nstream\n", keys, data.size()));
    put(data);
    put("\nendstream\nendobj\n");
}

int FileWriter::add(std::string_view object) {
    const int number = reserve();
    write(number, object);
    return number;
}

int FileWriter::add_stream(std::string_view keys, std::string_view data) {
    const int number = reserve();
    write_stream(number, keys, data);
    return number;
}

void FileWriter::finish(std::string_view keys) {
    const std::uint64_t table = size_;
    put(fmt::format("xref\n0 {}\n0000000000 65535 f \n", positions_.size() + 1));
    for (const std::uint64_t position : positions_) {
        PLAYPROOF_ASSERT(position != 0);
        put(fmt::format("{:010} 00000 n \n", position));
    }
    put(fmt::format("trailer\n<< {} /Size {} >>\nstartxref\n{}\n%%EOF\n", keys,
                    positions_.size() + 1, table));
}

void FileWriter::begin_object(int number) {
    if (size_ > last_position) {
        throw Failure(Code::too_large, "a PDF would be larger than 10 GB", {},
                      "add --small or a lower --max-dpi, or print one deck at a time with --deck");
    }
    positions_.at(static_cast<std::size_t>(number - 1)) = size_;
    put(fmt::format("{} 0 obj\n", number));
}

void FileWriter::put(std::string_view bytes) {
    sink_(bytes);
    size_ += bytes.size();
}

} // namespace playproof::pdf
