#include "fetchcheck/net/address.h"

#include <arpa/inet.h>
#include <netdb.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace spacklint::fetch {
namespace {

using AddressBytes = std::array<std::uint8_t, 16>;

struct AddressBlock {
  AddressBytes prefix;
  int bits;

  bool contains(const std::uint8_t* address) const {
    for (int bit = 0; bit < bits; ++bit) {
      if (((address[bit / 8] ^ prefix[bit / 8]) & (0x80 >> (bit % 8))) != 0) return false;
    }
    return true;
  }
};

constexpr AddressBlock kPrivateV4[] = {
    {{0}, 8},           // this host
    {{10}, 8},          // private
    {{100, 64}, 10},    // carriers' shared space
    {{127}, 8},         // loopback
    {{169, 254}, 16},   // link-local
    {{172, 16}, 12},    // private
    {{192, 0, 0}, 24},  // protocol assignments
    {{192, 168}, 16},   // private
    {{198, 18}, 15},    // benchmarking
    {{224}, 3},         // multicast, reserved and broadcast
};

constexpr AddressBlock kGlobalV6 = {{0x20}, 3};
constexpr AddressBlock kMappedV4 = {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}, 96};
constexpr AddressBlock kNat64 = {{0, 0x64, 0xff, 0x9b}, 96};
constexpr AddressBlock k6to4 = {{0x20, 0x02}, 16};

bool is_private_v4(const std::uint8_t* address) {
  return std::any_of(std::begin(kPrivateV4), std::end(kPrivateV4),
                     [&](const AddressBlock& block) { return block.contains(address); });
}

}  // namespace

bool is_private_address(const std::string& address) {
  AddressBytes storage{};
  std::uint8_t* bytes = storage.data();
  if (::inet_pton(AF_INET, address.c_str(), bytes) == 1) return is_private_v4(bytes);
  if (::inet_pton(AF_INET6, address.c_str(), bytes) != 1) return true;
  if (kMappedV4.contains(bytes) || kNat64.contains(bytes)) return is_private_v4(bytes + 12);
  if (k6to4.contains(bytes)) return is_private_v4(bytes + 2);
  return !kGlobalV6.contains(bytes);
}

std::string numeric_address(const sockaddr& address, socklen_t length) {
  std::array<char, NI_MAXHOST> text{};
  ::getnameinfo(&address, length, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
  return text.data();
}

HostLookup look_up_host(const std::string& host) {
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
#ifdef AI_IDN
  hints.ai_flags = AI_IDN;
#endif
  addrinfo* found = nullptr;
  const int error = ::getaddrinfo(host.c_str(), nullptr, &hints, &found);
  if (error == EAI_NONAME || error == EAI_NODATA) return {HostLookup::Result::NoSuchHost};
  if (error != 0) return {HostLookup::Result::Failed};
  HostLookup lookup{HostLookup::Result::Found};
  for (const addrinfo* entry = found; entry != nullptr; entry = entry->ai_next) {
    lookup.addresses.push_back(numeric_address(*entry->ai_addr, entry->ai_addrlen));
  }
  ::freeaddrinfo(found);
  return lookup;
}

}  // namespace spacklint::fetch
