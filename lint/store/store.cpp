#include "lint/store/store.h"

#include <fmt/format.h>

#include "lint/base/parallel.h"

namespace spacklint {
namespace {

template <typename Visit>
void for_each_entry(std::string_view bytes, Visit visit) {
  for (ByteReader in{bytes}; !in.rest.empty();) {
    const std::string_view key = in.text();
    visit(key, in.text());
  }
}

}  // namespace

Table::Table(const std::string& folder, std::string_view name) {
  for (std::size_t i = 0; i < shards_.size() && !folder.empty(); ++i)
    shards_[i].file.emplace(folder, fmt::format("{} {}", i, name));
}

const Table::Saved& Table::Shard::read() {
  return *saved.get([&] {
    auto made = std::make_unique<Saved>(Saved{file ? file->load() : ""});
    try {
      std::size_t count = 0;
      for_each_entry(made->bytes, [&](auto, auto) { ++count; });
      made->values.reserve(count);
      for_each_entry(made->bytes, [&](auto key, auto value) { made->values[key] = value; });
    } catch (const DamagedCache&) {
      return std::make_unique<Saved>();
    }
    return made;
  });
}

bool Table::Shard::write() {
  const std::lock_guard lock(mutex);
  ByteWriter out;
  const auto add = [&](std::string_view key, std::string_view value) {
    out.text(key);
    out.text(value);
  };
  for_each_entry(read().bytes, [&](std::string_view key, std::string_view value) {
    if (added.find(key) == nullptr) add(key, value);
  });
  for (auto key = added_bytes.begin(); key != added_bytes.end(); key += 2) {
    if (added.find(*key)->data() == key[1].data()) add(*key, key[1]);
  }
  is_dirty = false;
  return file->write(std::move(out.bytes));
}

std::optional<std::string_view> Table::find(std::string_view key) const {
  Shard& shard = shards_[hash_of(key) % shards_.size()];
  if (shard.has_added) {
    const std::lock_guard lock(shard.mutex);
    if (const std::string_view* value = shard.added.find(key)) return *value;
  }
  const std::string_view* value = shard.read().values.find(key);
  return value != nullptr ? std::optional(*value) : std::nullopt;
}

void Table::put(std::string_view key, std::string value) {
  if (find(key) == value) return;
  Shard& shard = shards_[hash_of(key) % shards_.size()];
  const std::lock_guard lock(shard.mutex);
  const std::string& kept_key = shard.added_bytes.emplace_back(key);
  shard.added[kept_key] = shard.added_bytes.emplace_back(std::move(value));
  shard.has_added = shard.is_dirty = true;
}

Table& Store::table(std::string_view name) {
  const std::lock_guard lock(mutex_);
  std::unique_ptr<Table>& found = tables_[std::string(name)];
  if (found == nullptr) found = std::make_unique<Table>(folder_, name);
  return *found;
}

void Store::save(unsigned jobs) {
  if (folder_.empty() || !is_trusted_) return;
  std::vector<Table::Shard*> dirty;
  for (const std::lock_guard lock(mutex_); const auto& [name, table] : tables_) {
    for (Table::Shard& shard : table->shards_) {
      if (const std::lock_guard shard_lock(shard.mutex); shard.is_dirty) dirty.push_back(&shard);
    }
  }
  std::atomic<bool> has_grown = false;
  parallel_for(dirty.size(), jobs, [&](std::size_t i) {
    if (dirty[i]->write()) has_grown = true;
  });
  if (has_grown) dirty.front()->file->trim_folder();
}

}  // namespace spacklint
