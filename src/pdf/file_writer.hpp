#pragma once

#include "base/files/output_files.hpp"

#include <vector>

namespace playproof::pdf {

/// One PDF file, written from front to back. Of an object that has been written it keeps only the
/// position, where qpdf's writer would need them all in memory until the end.
class FileWriter {
public:
    explicit FileWriter(ByteSink sink);

    /// A number that can be referred to at once. Its object must be written before `finish`.
    int reserve();
    void write(int number, std::string_view object);
    /// `keys` are the entries of its dictionary, but for its length.
    void write_stream(int number, std::string_view keys, std::string_view data);
    /// Both reserve a number, and return it.
    int add(std::string_view object);
    int add_stream(std::string_view keys, std::string_view data);
    /// `keys` are the entries of the trailer, but for its size.
    void finish(std::string_view keys);

private:
    void begin_object(int number);
    void put(std::string_view bytes);

    ByteSink sink_;
    std::uint64_t size_ = 0;
    std::vector<std::uint64_t> positions_;
};

/// "12 0 R".
std::string reference(int number);

} // namespace playproof::pdf
