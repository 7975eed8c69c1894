#include "base/late_library.hpp"

#include "base/diagnostic.hpp"
#include "base/platform.hpp"

#include <fmt/core.h>

namespace playproof {
namespace {

[[noreturn]] void refuse_library(const char* file) {
    throw Failure(
        Code::missing_file,
        fmt::format("the library {} cannot be loaded: {}", file, platform::loader_error()), {},
        "install it with your system's package manager");
}

} // namespace

LateLibrary::LateLibrary(const char* file) : file_(file), handle_(platform::load_library(file)) {
    if (!handle_) refuse_library(file);
}

void* LateLibrary::address_of(const char* function) const {
    void* const address = platform::find_function(handle_, function);
    if (!address) refuse_library(file_);
    return address;
}

} // namespace playproof
