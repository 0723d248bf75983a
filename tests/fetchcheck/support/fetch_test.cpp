#include "tests/fetchcheck/support/fetch_test.h"

#include <fmt/format.h>

#include "fetchcheck/sources/hasher.h"
#include "lint/base/regex.h"
#include "lint/base/strings.h"
#include "lint/recipe/module.h"

namespace spacklint::test {
namespace {

constexpr int kHeadingLines = 3;

void forget_network_settings() {
  for (const std::string name : {"http_proxy", "https_proxy", "ftp_proxy", "all_proxy", "no_proxy",
                                 "ssl_cert_file", "ssl_cert_dir"}) {
    ::unsetenv(name.c_str());
    ::unsetenv(to_upper(name).c_str());
  }
}

}  // namespace

FetchTest::FetchTest() {
  forget_network_settings();
  work.write("repo.yaml", "repo:\n  namespace: site\n");
}

FetchTest::~FetchTest() { forget_network_settings(); }

std::string FetchTest::archive(std::string_view name) {
  return fmt::format("\x1f\x8b the archive {}", name);
}

std::string FetchTest::expand(std::string_view text) const {
  static const Regex kDigest(R"(<(md5|sha\d+) (\w+)>)");
  std::string result = replace_all(text, "<url>", server.url());
  while (const auto found = kDigest.search(result)) {
    result = replace_all(result, (*found)[0], fetch::hex_digest((*found)[1], archive((*found)[2])));
  }
  return result;
}

std::string FetchTest::recipe_text(std::string_view body, const std::string& name) const {
  if (body.starts_with('\n')) body.remove_prefix(1);
  return fmt::format("import platform, sys\nfrom spack.package import *\nclass {}(Package):\n{}\n",
                     class_name_of(name), expand(body));
}

std::string FetchTest::recipe_path(const std::string& name) {
  return fmt::format("packages/{}/package.py", name);
}

void FetchTest::recipe(std::string_view body, const std::string& name) const {
  work.write(recipe_path(name), recipe_text(body, name));
}

std::string FetchTest::mirror_path(std::string_view digest, const std::string& suffix) const {
  return fmt::format("/_source-cache/archive/{0:.2}/{0}{1}", expand(digest), suffix);
}

Certificate FetchTest::certificate(const std::string& subject) const {
  Certificate made{work.path("../certificate.pem"), work.path("../key.pem")};
  const Outcome outcome =
      work.run({"openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test",
                "-addext", "subjectAltName=" + subject, "-out", made.file, "-keyout", made.key});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return made;
}

void FetchTest::trust(const Certificate& certificate) {
  ::setenv("SSL_CERT_FILE", certificate.file.c_str(), 1);
}

Verdicts FetchTest::run(Arguments command, const Arguments& options) const {
  command.emplace_back("--allow-private");
  return run_guarded(std::move(command), options);
}

Verdicts FetchTest::run_guarded(Arguments command, const Arguments& options) const {
  command.insert(command.end(), {"--output-format", "json", "--retry-wait", "1ms"});
  command.insert(command.end(), options.begin(), options.end());
  Verdicts result{work.spacklint(command)};
  if (result.out.starts_with('[')) result.findings = nlohmann::json::parse(result.out);
  for (const auto& finding : result.findings) {
    result.brief.push_back(fmt::format("{} {} {}", finding["severity"].get<std::string>(),
                                       finding["rule"].get<std::string>(),
                                       finding["line"].get<int>() - kHeadingLines));
  }
  return result;
}

}  // namespace spacklint::test
