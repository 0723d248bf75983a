# A script that writes OUTPUT, which defines build_id() as a digest of the files listed in LIST.

file(READ ${LIST} files)
foreach(file IN LISTS files)
  file(SHA256 ${file} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA256 id ${digests})
file(WRITE ${OUTPUT} "#include \"lint/base/build_id.h\"
std::string_view spacklint::build_id() { return \"${id}\"; }
")
