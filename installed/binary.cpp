#include "installed/binary.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#ifdef __linux__
#include <gelf.h>
#endif

#include <array>
#include <memory>
#include <optional>
#include <unordered_set>

#include "lint/base/descriptor.h"
#include "lint/base/error.h"
#include "lint/base/limits.h"
#include "lint/base/strings.h"

namespace spacklint::installed {
namespace {

constexpr std::string_view kElfMagic = "\177ELF";

bool is_mach_o(std::string_view head) {
  using namespace std::string_view_literals;
  // A Java class file has the same magic number as a universal Mach-O binary. It continues with a
  // version above 44, where the binary has its small count of architectures.
  constexpr char kFewArchitectures = 20;
  return head.starts_with("\xCF\xFA\xED\xFE") || head.starts_with("\xCE\xFA\xED\xFE") ||
         (head.starts_with("\xCA\xFE\xBA\xBE\0\0\0"sv) && head.size() > 7 && head[7] > 0 &&
          head[7] < kFewArchitectures);
}

/// Opens `path` only if it is a regular file, because opening a device or a FIFO could block or
/// have side effects.
Descriptor open_regular(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return Descriptor();
  return Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

#ifdef __linux__

#if defined(__x86_64__)
constexpr GElf_Half kThisMachine = EM_X86_64;
#elif defined(__aarch64__)
constexpr GElf_Half kThisMachine = EM_AARCH64;
#elif defined(__powerpc64__)
constexpr GElf_Half kThisMachine = EM_PPC64;
#elif defined(__riscv)
constexpr GElf_Half kThisMachine = EM_RISCV;
#else
constexpr GElf_Half kThisMachine = EM_NONE;
#endif

/// Reads an ELF file through libelf. The member functions throw Error if the file is damaged.
class ElfFile {
 public:
  explicit ElfFile(int descriptor) {
    static const unsigned kVersion = elf_version(EV_CURRENT);
    if (struct stat status{}; ::fstat(descriptor, &status) == 0) file_bytes_ = status.st_size;
    // The file is not mapped, because each unmapping interrupts all other threads.
    if (kVersion != EV_NONE) elf_.reset(elf_begin(descriptor, ELF_C_READ, nullptr));
    if (elf_ == nullptr || gelf_getehdr(elf_.get(), &header_) == nullptr)
      throw Error("its ELF header is cut off or wrong");
  }

  /// Fills in `binary` from the file's segments, as the loader does, because a file need not have
  /// sections.
  void describe(Binary& binary) {
    if (header_.e_type != ET_EXEC && header_.e_type != ET_DYN) return;
    if (header_.e_machine != kThisMachine || header_.e_ident[EI_CLASS] != ELFCLASS64) {
      binary.kind = Binary::Kind::Foreign;
      return;
    }
    read_segments();
    const GElf_Phdr* interpreter = segment(PT_INTERP);
    const bool is_program = header_.e_type == ET_EXEC || interpreter != nullptr;
    binary.kind = is_program ? Binary::Kind::Program : Binary::Kind::Library;
    const GElf_Phdr* dynamic = segment(PT_DYNAMIC);
    // A separate file of debugging information has the headers of the segments, but not their
    // bytes.
    if (dynamic == nullptr || dynamic->p_filesz == 0) return;
    if (interpreter != nullptr && interpreter->p_filesz > 0)
      binary.interpreter = string_at(bytes_at(interpreter->p_offset, interpreter->p_filesz), 0);
    const std::vector<GElf_Dyn> entries = entries_of(*dynamic);
    const std::string_view strings = strings_of(entries);
    std::optional<std::string_view> rpath;
    std::optional<std::string_view> runpath;
    for (const GElf_Dyn& entry : entries) {
      const auto text = [&] { return string_at(strings, entry.d_un.d_val); };
      if (entry.d_tag == DT_NEEDED) binary.needed.emplace_back(text());
      if (entry.d_tag == DT_SONAME) binary.soname = text();
      if (entry.d_tag == DT_RPATH) rpath = text();
      if (entry.d_tag == DT_RUNPATH) runpath = text();
      if (entry.d_tag == DT_FLAGS_1) binary.shuns_system = (entry.d_un.d_val & DF_1_NODEFLIB) != 0;
    }
    binary.lends_search_path = !runpath;
    for (const std::string_view folder : split(runpath.value_or(rpath.value_or("")), ':')) {
      if (!folder.empty()) binary.search_path.emplace_back(folder);
    }
    if (binary.needed.size() * binary.search_path.size() > limits::kLibrarySearches)
      throw Error(fmt::format("its libraries and folders make more than {} places to look",
                              limits::kLibrarySearches));
  }

  /// Returns the dynamic symbols that the file defines if `defined` is true, and otherwise those
  /// that it takes from other files. The second set includes all global variables, because a
  /// program may have copied them from a library.
  std::unordered_set<std::string_view> symbols(bool defined) const {
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
      GElf_Shdr header;
      if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_DYNSYM) continue;
      if (header.sh_size > limits::kDynamicTableBytes) break;
      std::unordered_set<std::string_view> names;
      Elf_Data* data = elf_getdata(section, nullptr);
      GElf_Sym symbol;
      for (int i = 1; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
        const char* name = elf_strptr(elf_.get(), header.sh_link, symbol.st_name);
        const bool is_copy = GELF_ST_TYPE(symbol.st_info) == STT_OBJECT &&
                             GELF_ST_BIND(symbol.st_info) == STB_GLOBAL;
        const bool has_it = symbol.st_shndx != SHN_UNDEF;
        if (name != nullptr && (defined ? has_it : !has_it || is_copy)) names.emplace(name);
      }
      return names;
    }
    throw Error("it has no table of symbols");
  }

 private:
  void read_segments() {
    std::size_t count = 0;
    if (elf_getphdrnum(elf_.get(), &count) != 0 || count == 0 || count != header_.e_phnum)
      throw Error("its program headers are cut off or wrong");
    for (std::size_t i = 0; i < count; ++i) {
      GElf_Phdr& each = segments_.emplace_back();
      if (gelf_getphdr(elf_.get(), static_cast<int>(i), &each) == nullptr)
        throw Error("its program headers are cut off or wrong");
      if (each.p_type == PT_LOAD && each.p_filesz > 0 &&
          (each.p_offset > file_bytes_ || each.p_filesz > file_bytes_ - each.p_offset))
        throw Error("it is cut off");
    }
  }

  const GElf_Phdr* segment(GElf_Word type) const {
    const auto found = std::ranges::find(segments_, type, &GElf_Phdr::p_type);
    return found != segments_.end() ? &*found : nullptr;
  }

  Elf_Data* chunk(GElf_Off offset, std::size_t size, Elf_Type type) const {
    Elf_Data* data =
        elf_getdata_rawchunk(elf_.get(), static_cast<std::int64_t>(offset), size, type);
    if (data == nullptr) throw Error("its dynamic section points outside the file");
    return data;
  }

  std::string_view bytes_at(GElf_Off offset, std::size_t size) const {
    if (size > limits::kDynamicTableBytes)
      throw Error(fmt::format("its dynamic section has more than {} MiB of names",
                              limits::kDynamicTableBytes >> 20));
    const Elf_Data* data = chunk(offset, size, ELF_T_BYTE);
    return {static_cast<const char*>(data->d_buf), data->d_size};
  }

  std::vector<GElf_Dyn> entries_of(const GElf_Phdr& dynamic) const {
    if (dynamic.p_filesz > limits::kDynamicEntries * sizeof(GElf_Dyn))
      throw Error(
          fmt::format("its dynamic section has more than {} entries", limits::kDynamicEntries));
    Elf_Data* data = chunk(dynamic.p_offset, dynamic.p_filesz, ELF_T_DYN);
    std::vector<GElf_Dyn> entries;
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(data, i, &entry) != nullptr && entry.d_tag != DT_NULL; ++i)
      entries.push_back(entry);
    return entries;
  }

  std::string_view strings_of(const std::vector<GElf_Dyn>& entries) const {
    const auto start = std::ranges::find(entries, DT_STRTAB, &GElf_Dyn::d_tag);
    const auto size = std::ranges::find(entries, DT_STRSZ, &GElf_Dyn::d_tag);
    if (start == entries.end() || size == entries.end()) return {};
    for (const GElf_Phdr& each : segments_) {
      const GElf_Addr inside = start->d_un.d_ptr - each.p_vaddr;
      if (each.p_type != PT_LOAD || inside >= each.p_filesz) continue;
      return bytes_at(each.p_offset + inside, size->d_un.d_val);
    }
    throw Error("its dynamic section points outside the file");
  }

  static std::string_view string_at(std::string_view strings, GElf_Xword offset) {
    const std::string_view rest =
        offset < strings.size() ? strings.substr(offset, limits::kDynamicStringBytes) : "";
    const std::size_t end = rest.find('\0');
    if (end == std::string_view::npos) throw Error("a name in its dynamic section has no end");
    return rest.substr(0, end);
  }

  struct Closer {
    void operator()(Elf* elf) const { elf_end(elf); }
  };

  std::unique_ptr<Elf, Closer> elf_;
  std::size_t file_bytes_ = 0;
  GElf_Ehdr header_{};
  std::vector<GElf_Phdr> segments_;
};

#else

struct ElfFile {
  explicit ElfFile(int /*descriptor*/) {}
  void describe(Binary& binary) { binary.kind = Binary::Kind::Foreign; }
  std::unordered_set<std::string_view> symbols(bool /*defined*/) const { return {}; }
};

#endif

}  // namespace

Binary read_binary(std::string path, int descriptor, std::string_view head) {
  Binary binary{std::move(path)};
  if (is_mach_o(head)) binary.kind = Binary::Kind::MachO;
  if (!head.starts_with(kElfMagic)) return binary;
  try {
    ElfFile(descriptor).describe(binary);
  } catch (const Error& error) {
    return {binary.path, Binary::Kind::Damaged, error.what()};
  }
  return binary;
}

Binary read_binary(std::string path) {
  const Descriptor file = open_regular(path);
  std::array<char, 8> head{};
  if (!file || ::pread(file.get(), head.data(), head.size(), 0) < 0) return {std::move(path)};
  return read_binary(std::move(path), file.get(), {head.data(), head.size()});
}

bool uses_symbol_of(const std::string& user, const std::string& library) try {
  const Descriptor user_file = open_regular(user);
  const Descriptor library_file = open_regular(library);
  const ElfFile taker(user_file.get());
  const ElfFile giver(library_file.get());
  const auto given = giver.symbols(true);
  return std::ranges::any_of(taker.symbols(false),
                             [&](std::string_view name) { return given.contains(name); });
} catch (const Error&) {
  return true;
}

}  // namespace spacklint::installed
