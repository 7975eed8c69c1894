#pragma once

#include "pdf/file_writer.hpp"
#include "pdf/objects.hpp"

#include <functional>
#include <map>
#include <optional>

namespace playproof::pdf {

/// Copies objects out of one PDF into a file, each once, and with all that it refers to.
class ObjectCopier {
public:
    /// The number of an object that is written by other means.
    using Substitute = std::function<std::optional<int>(const Object&)>;

    explicit ObjectCopier(FileWriter& file, Substitute substitute = {})
        : file_(file), substitute_(std::move(substitute)) {}

    /// The object as PDF writes it. What it refers to is then in the file.
    std::string copied(const Object& object);
    /// Adds the stream with these keys before its own, and returns its number.
    int add_stream(const std::string& keys, const Object& stream);

private:
    void write_stream(int number, const std::string& keys, Object stream);
    void write_waiting();
    std::string text_of(const Object& object);
    std::string direct_text(Object object);
    std::string entries(Object dictionary, bool is_stream);

    FileWriter& file_;
    Substitute substitute_;
    std::map<int, int> numbers_;
    std::vector<std::pair<int, Object>> waiting_;
};

} // namespace playproof::pdf
