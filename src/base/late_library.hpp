#pragma once

// A shared library that few runs need is loaded when it is first called, since linking it would
// slow the start of every command. `playproof_late_library` in CMake names its file.

namespace playproof {

class LateLibrary {
public:
    /// Throws a Failure if it is not installed. It stays loaded until the program ends.
    explicit LateLibrary(const char* file);

protected:
    void* address_of(const char* function) const;

private:
    const char* file_;
    void* handle_;
};

} // namespace playproof

/// In a struct that derives from `LateLibrary`: a member that is called as that function is.
#define PLAYPROOF_LATE_FUNCTION(function)                                                          \
    decltype(&::function) const function =                                                         \
        reinterpret_cast<decltype(&::function)>(address_of(#function))
