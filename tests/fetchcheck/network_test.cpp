#include "fetchcheck/net/network.h"

#include <fmt/format.h>

#include "tests/fetchcheck/support/fetch_test.h"

namespace spacklint::test {
namespace {

using fetch::HostLookup;
using fetch::Status;
using namespace std::chrono_literals;

class Transfers : public FetchTest {
 protected:
  Transfers() {
    options.allow_private = true;
    options.backoff = 1ms;
  }

  std::vector<fetch::Response> probe_all(const std::vector<std::string>& urls,
                                         const std::string& witness = "") const {
    Progress silent;
    fetch::Network network(options, silent);
    network.add_witness(witness);
    std::vector<fetch::Response> responses(urls.size());
    for (std::size_t i = 0; i < urls.size(); ++i) {
      network.submit({urls[i], [&, i](const fetch::Response& got) { responses[i] = got; }});
    }
    network.run();
    return responses;
  }
  fetch::Response probe(const std::string& url) const { return probe_all({url})[0]; }

  /// Makes look-ups of names under `.test` return `result`, without asking any name service.
  void resolve_test_names_as(HostLookup::Result result) {
    options.look_up = [result](const std::string& host) {
      return host.ends_with(".test") ? HostLookup{result} : fetch::look_up_host(host);
    };
  }

  /// Turns the guard on, with `server` counting as public and `mirror` as private.
  void guard_the_second_server() {
    options.allow_private = false;
    options.is_private = [this](const std::string&, int port) { return port != server.port(); };
  }

  fetch::NetworkOptions options;
};

TEST_F(Transfers, ConnectionsAreReusedAndLimited) {
  server.serve("*", {.body = "small", .delay = 5ms});
  options.connections_per_host = 3;
  probe_all(std::vector(30, server.url("/a")));
  EXPECT_EQ(server.paths().size(), 30);
  EXPECT_EQ(server.connections(), 3);
}

TEST_F(Transfers, HostsShareTheConnectionsAndKeepThem) {
  server.serve("*", {.body = "small", .delay = 5ms});
  mirror.serve("*", {.body = "small", .delay = 5ms});
  options.connections = options.connections_per_host = 16;
  std::vector urls(64, server.url("/a"));
  urls.resize(128, mirror.url("/a"));
  probe_all(urls);
  // The host that finishes last may use some of the other host's share of the connections.
  EXPECT_LT(server.connections() + mirror.connections(), 2 * 16);
}

TEST_F(Transfers, AHostIsLookedUpOnce) {
  std::atomic<int> lookups = 0;
  options.look_up = [&](const std::string& host) {
    ++lookups;
    return fetch::look_up_host(host);
  };
  probe_all(std::vector(6, server.url("/a")));
  EXPECT_EQ(server.paths().size(), 6);
  EXPECT_EQ(lookups, 1);
}

TEST_F(Transfers, TheOverallLimitHoldsAcrossHosts) {
  std::atomic<int> waiting = 0;
  std::atomic<bool> overlapped = false;
  const auto handler = [&](const HttpRequest&) {
    if (++waiting > 1) overlapped = true;
    std::this_thread::sleep_for(10ms);
    --waiting;
    return Answer();
  };
  server.on("*", handler);
  mirror.on("*", handler);
  options.connections = 1;
  probe_all({server.url("/a"), mirror.url("/a"), server.url("/b"), mirror.url("/b")});
  EXPECT_FALSE(overlapped);
}

TEST_F(Transfers, RetriesAreBoundedAndOnlyForWhatMayPass) {
  server.serve("/busy", Answer::with_status(503));
  server.serve("/blocked", Answer::with_status(403));
  options.retries = 1;
  probe_all({server.url("/busy"), server.url("/blocked"), server.url("/gone")});
  EXPECT_THAT(server.paths(), UnorderedElementsAre("/busy", "/busy", "/blocked", "/gone"));
}

TEST_F(Transfers, RetryAfterPausesTheWholeHost) {
  std::vector<fetch::Clock::time_point> times;
  server.on("*", [&](const HttpRequest&) {
    times.push_back(fetch::Clock::now());
    return times.size() == 1 ? Answer{"", 429, {"Retry-After: 1"}} : Answer();
  });
  options.connections_per_host = 1;
  for (const auto& response : probe_all({server.url("/a"), server.url("/b")})) {
    EXPECT_TRUE(response.ok());
  }
  ASSERT_EQ(server.paths().size(), 3);
  EXPECT_GE(times[1] - times[0], 1s);
}

TEST_F(Transfers, AHostThatAsksForALongPauseIsLeftAlone) {
  server.serve("*", {"", 429, {"Retry-After: 86400"}});
  options.connections_per_host = 1;
  for (const auto& response : probe_all({server.url("/a"), server.url("/b")})) {
    EXPECT_EQ(response.status, Status::Throttled);
  }
  EXPECT_EQ(server.paths().size(), 1);
}

TEST_F(Transfers, AMoveEndsAtTheFirstTemporaryRedirect) {
  server.serve("/a", Answer::redirect(301, "b c"));
  server.serve("/b%20c", Answer::redirect(302, mirror.url("/d")));
  mirror.serve("/d", Answer::redirect(308, "/e"));
  mirror.serve("/e", {});
  const fetch::Response response = probe(server.url("/a"));
  EXPECT_EQ(response.moved_to, server.url("/b%20c"));
  EXPECT_EQ(response.final_url, mirror.url("/e"));
}

TEST_F(Transfers, APasswordGoesOnlyToItsHostAndIntoNoReport) {
  server.serve("*", Answer::redirect(302, mirror.url("/elsewhere")));
  recipe(fmt::format("    version('2.3', url='http://me:secret@127.0.0.1:{}/a.zip', md5='<md5 A>')",
                     server.port()));
  for (const Verdicts& result : {urls(), verify(), migrate()}) {
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out + result.err, Not(HasSubstr("secret")));
  }
  EXPECT_TRUE(server.requests().at(0).headers.contains("authorization"));
  EXPECT_FALSE(mirror.requests().at(0).headers.contains("authorization"));
}

TEST_F(Transfers, AMissingNameIsDeadButAFailingNameServiceIsNot) {
  resolve_test_names_as(HostLookup::Result::NoSuchHost);
  EXPECT_TRUE(probe("http://closed.test/a").dead());
  resolve_test_names_as(HostLookup::Result::Failed);
  EXPECT_EQ(probe("http://closed.test/a").status, Status::Unreachable);
}

TEST_F(Transfers, AUrlThatLivedBeforeTellsDeadHostsFromADeadNetwork) {
  resolve_test_names_as(HostLookup::Result::NoSuchHost);
  const std::vector<std::string> closed = {"http://a.test/", "http://b.test/", "http://c.test/",
                                           "http://d.test/", "http://e.test/"};
  EXPECT_THROW(probe_all(closed), fetch::NetworkDown);
  EXPECT_TRUE(probe_all(closed, server.url("/lived"))[0].dead());
}

TEST_F(Transfers, AProxyComesFromTheEnvironment) {
  mirror.serve(server.url("/a"), {});
  ::setenv("http_proxy", mirror.url().c_str(), 1);
  EXPECT_TRUE(probe(server.url("/a")).ok());
  EXPECT_EQ(server.connections(), 0);
  ::setenv("NO_PROXY", "example.test, 127.0.0.1", 1);
  probe(server.url("/a"));
  EXPECT_EQ(server.connections(), 1);
}

TEST(Guard, KnowsPrivateAddressesInEveryForm) {
  for (const char* address :
       {"127.0.0.1", "127.255.0.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "172.31.255.255",
        "192.168.0.1", "169.254.1.1", "100.64.0.1", "224.0.0.1", "::", "::1", "fe80::1", "fd00::1",
        "fe80::1%eth0", "::ffff:127.0.0.1", "64:ff9b::a00:1", "2002:c0a8:1::", "no address"}) {
    EXPECT_TRUE(fetch::is_private_address(address)) << address;
  }
  for (const char* address : {"192.0.2.1", "172.15.255.255", "172.32.0.0", "100.128.0.0",
                              "2001:db8::1", "::ffff:192.0.2.1", "64:ff9b::c000:201"}) {
    EXPECT_FALSE(fetch::is_private_address(address)) << address;
  }
}

TEST_F(Transfers, TheGuardIsOnByDefaultHoweverLoopbackIsSpelt) {
  for (const char* host :
       {"127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"}) {
    recipe(fmt::format("    version('2.3', url='http://{}:{}/a.zip', md5='<md5 A>')", host,
                       server.port()));
    EXPECT_THAT(run_guarded({"urls"}).message(), HasSubstr("is a private address")) << host;
    EXPECT_THAT(run_guarded({"checksum", "verify"}).message(), HasSubstr("is a private address"));
  }
  EXPECT_EQ(server.connections(), 0);
}

TEST_F(Transfers, TheGuardHoldsThroughARedirect) {
  guard_the_second_server();
  server.serve("/a", Answer::redirect(302, mirror.url("/inside")));
  EXPECT_EQ(probe(server.url("/a")).status, Status::Private);
  EXPECT_EQ(mirror.connections(), 0);
}

TEST_F(Transfers, TheGuardHoldsIfANameResolvesDifferentlyLater) {
  guard_the_second_server();
  options.look_up = [](const std::string&) { return HostLookup{HostLookup::Result::Found}; };
  EXPECT_EQ(probe(mirror.url("/inside")).status, Status::Private);
  EXPECT_EQ(mirror.connections(), 0);
}

TEST_F(Transfers, TheGuardHoldsBehindAProxy) {
  guard_the_second_server();
  ::setenv("http_proxy", server.url().c_str(), 1);
  EXPECT_EQ(probe(mirror.url("/inside")).status, Status::Private);
  EXPECT_EQ(server.connections(), 0);
}

TEST_F(Transfers, AMirrorMayBePrivateButLendsRecipesNoConnection) {
  recipe("    version('2.3', url='<url>/inside.zip', sha256='<sha256 A>')");
  run_guarded({"checksum", "verify"}, {"--mirror", server.url()});
  EXPECT_THAT(server.paths(), ElementsAre(mirror_path("<sha256 A>", ".zip")));
}

TEST_F(Transfers, AFileUrlInARecipeOrARedirectIsNeverOpened) {
  work.write("a.zip", archive("A"));
  const std::string file = "file://" + work.path("a.zip");
  server.serve("/a.zip", Answer::redirect(302, file));
  for (const std::string& url : {file, server.url("/a.zip")}) {
    recipe(fmt::format("    version('2.3', url='{}', sha256='<sha256 A>')", url));
    EXPECT_THAT(verify().brief, ElementsAre("warning unverified-source 1"));
    EXPECT_THAT(urls().brief, ElementsAre("note inconclusive-url 1"));
  }
}

}  // namespace
}  // namespace spacklint::test
