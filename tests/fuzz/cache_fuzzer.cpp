#include "driver/stored_results.h"
#include "lint/repo/fact_store.h"

// The input is a cached value, given as if it had passed its file's checksum, which a fuzzer could
// not get past. Reading it as any kind of value must either succeed or count as a cache miss.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spacklint;
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  MemoryTree files;
  files.write("/r/repo.yaml", "repo: {namespace: r}");
  files.write("/r/packages/a/package.py", "class A(Package):\n    provides('mpi')\n");
  const StoreAccess access{std::make_shared<Store>("")};
  Workspace workspace(files, {.store = access});
  const RecipeRef target = workspace.target_for("/r/packages/a/package.py");
  const std::string_view key = target.repository->files().key_of(target.path);

  access.store->table("results " + target.index->setting()).put(key, bytes);
  StoredResults(*target.index, access).find(target);
  access.store->table("imports " + workspace.loader().setting_of(*target.repository))
      .put(key, bytes);
  workspace.loader().stored_code(*target.repository, target.path);
  try {
    decode_facts(
        bytes, std::make_unique<SourceFile>(target.path, ""),
        [&](std::string_view path) -> const Module& { return workspace.loader().module_at(path); });
  } catch (const DamagedCache&) {
    return 0;
  }
  return 0;
}
