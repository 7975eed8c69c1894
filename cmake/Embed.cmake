# Writes ${source}: the files below ${folder}, as the function ${function}.
file(GLOB_RECURSE files RELATIVE ${folder} ${folder}/*)
set(entries "")
foreach(file IN LISTS files)
  file(READ ${folder}/${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "        {\"${file}\"sv, \"${bytes}\"sv},\n")
endforeach()
file(WRITE ${source} "#include \"base/embedded.hpp\"

namespace playproof {
EmbeddedFolder ${function}() {
    using namespace std::string_view_literals;
    static constexpr EmbeddedFile files[] = {
${entries}    };
    return files;
}
}
")
