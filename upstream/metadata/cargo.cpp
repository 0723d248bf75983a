#include "lint/base/strings.h"
#include "lint/source/toml.h"
#include "upstream/metadata/readers.h"

namespace spacklint::upstream {
namespace {

constexpr std::size_t kMostCrates = 500;

using Node = toml::node_view<const toml::node>;

class CargoProject {
 public:
  explicit CargoProject(const Files& files) : files_(files) {}

  Metadata read(std::string_view folder) && {
    std::vector<std::string> crates = {std::string(folder)};
    for (std::size_t i = 0; i < crates.size(); ++i) {
      if (i == kMostCrates) {
        metadata_.unread.emplace_back("a part of the Cargo project",
                                      fmt::format("it has more than {} crates", kMostCrates));
        break;
      }
      for (std::string& below : read_crate(crates[i], i == 0)) {
        if (crates.size() <= kMostCrates && !contains(crates, below))
          crates.push_back(std::move(below));
      }
    }
    return std::move(metadata_);
  }

 private:
  struct Manifest {
    std::string path;
    toml::table table{};
  };

  /// A value, and the manifest that has it.
  struct Value {
    const Manifest& manifest;
    Node node;
  };

  /// The parsed Cargo.toml of `folder`. Its table is empty if the file is missing or cannot be
  /// read.
  const Manifest& manifest_in(std::string_view folder) {
    const std::string path = path_within(folder, "Cargo.toml");
    const auto [entry, is_new] = manifests_.try_emplace(path, Manifest{path});
    try {
      if (const std::string* text = is_new ? metadata_text(files_, path, metadata_) : nullptr)
        entry->second.table = parse_toml(*text);
    } catch (const toml::parse_error& error) {
      metadata_.unread.emplace_back(path, error.description());
    }
    return entry->second;
  }

  const Manifest& workspace_of(const Manifest& crate) {
    std::string_view folder = folder_of(crate.path);
    if (const auto named = crate.table["package"]["workspace"].value<std::string_view>())
      return manifest_in(path_within(folder, *named));
    while (!folder.empty() && !manifest_in(folder).table.contains("workspace"))
      folder = folder_of(folder);
    return manifest_in(folder);
  }

  /// Returns the crate's value `own`, or the workspace's value if the crate says `workspace = true`
  /// for it.
  Value inherited(const Manifest& crate, Node own, std::string_view section, std::string_view key) {
    if (!own["workspace"].value_or(false) && crate.table.contains("package")) return {crate, own};
    const Manifest& workspace = workspace_of(crate);
    return {workspace, workspace.table["workspace"][section][key]};
  }

  Line line_of(const Value& value) const {
    const std::string& text = *files_.text(value.manifest.path);
    std::size_t offset = 0;
    for (auto line = value.node.node()->source().begin.line; line > 1; --line)
      offset = text.find('\n', offset) + 1;
    return {value.manifest.path, offset};
  }

  /// Records a minimum Rust version. Only the highest is kept, since Cargo refuses a compiler that
  /// is too old for any one crate.
  void require(std::string_view version, const Value& value) {
    Bounds bounds = Bounds::parse(fmt::format(">={}", version));
    std::vector<Need>& needs = metadata_.needs;
    if (bounds.floor() != nullptr && (needs.empty() || !bounds.allows(*needs[0].bounds.floor())))
      needs = {{Need::Kind::Tool, "rust", line_of(value), std::move(bounds), kBuild}};
  }

  /// Reads the crate in `folder`, and returns the folders of its path dependencies that are not
  /// optional.
  std::vector<std::string> read_crate(std::string_view folder, bool is_top) {
    static const std::map<std::string_view, std::string_view> kFirstWithEdition = {
        {"2018", "1.31"}, {"2021", "1.56"}, {"2024", "1.85"}};
    const Manifest& crate = manifest_in(folder);
    if (crate.table.empty()) return {};
    const auto field = [&](std::string_view key) {
      return inherited(crate, crate.table["package"][key], "package", key);
    };
    const auto text_of = [](const Value& value) { return value.node.value_or(std::string_view()); };
    if (const Value version = field("rust-version"); version.node)
      require(text_of(version), version);
    if (const Value edition = field("edition"); kFirstWithEdition.contains(text_of(edition)))
      require(kFirstWithEdition.at(text_of(edition)), edition);
    if (const Value license = field("license"); is_top && license.node)
      std::tie(metadata_.license, metadata_.license_line) =
          std::pair(text_of(license), line_of(license));

    std::vector<std::string> below;
    for (const std::string_view section : {"dependencies", "build-dependencies"}) {
      const toml::table* entries = crate.table[section].as_table();
      if (entries == nullptr) continue;
      for (const auto& [name, entry] : *entries) {
        const Value value = inherited(crate, Node(entry), "dependencies", name.str());
        const auto path = value.node["path"].value<std::string_view>();
        if (path && !Node(entry)["optional"].value_or(false))
          below.push_back(path_within(folder_of(value.manifest.path), *path));
      }
    }
    return below;
  }

  const Files& files_;
  std::map<std::string, Manifest> manifests_;
  Metadata metadata_;
};

}  // namespace

Metadata read_cargo_metadata(const Files& files, std::string_view folder) {
  return CargoProject(files).read(folder);
}

}  // namespace spacklint::upstream
