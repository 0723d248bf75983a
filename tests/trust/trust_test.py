#!/usr/bin/env python3
"""Holds every command to three promises: it loses and leaks nothing, it reports its own faults, and
it names what it did not judge."""

import hashlib
import io
import json
import os
import signal
import socket
import subprocess
import sys
import tarfile
import tempfile
import threading
import unittest
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()
DEMO = "site/packages/demo/package.py"
VERSION = f'version("1.0", sha256="{"1" * 64}")'
TYPO = 'variant("fast", default=True, description="Fast")\nconflicts("+fsat", when="@2")'
FORMATS = ("full", "concise", "json", "sarif", "github", "gitlab", "junit", "markdown")


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def tar_of(members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz", compresslevel=1) as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(f"demo-1.0/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return stream.getvalue()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


class Site(unittest.TestCase):
    """A repository that is its own builtin one, so that by default nothing is missing."""

    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.root / ".home"),
            "SPACK_ROOT": str(self.root / ".home"),
            "no_proxy": "127.0.0.1",
        }
        self.write("site/repo.yaml", "repo: {namespace: builtin}")
        self.recipe()

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, path):
        return (self.root / path).read_text()

    def recipe(self, body="", path=DEMO, base="Package", version=VERSION):
        name = Path(path).parent.name.title().replace("-", "")
        lines = ['"""A package."""', 'url = "https://demo.test/demo-1.0.tar.gz"', version]
        lines += body.splitlines()
        head = f"from spack.package import *\n\nclass {name}({base}):\n"
        self.write(path, head + "".join(f"    {line}\n" for line in lines))

    def git(self, *words):
        identity = ["-c", "user.name=t", "-c", "user.email=t@demo.test"]
        subprocess.run(["git", *identity, *words], cwd=self.root, env=self.environment, check=True)

    def commit(self):
        self.git("-c", "init.defaultBranch=main", "init", "-q")
        self.git("add", "-A")
        self.git("commit", "-qm", "base")

    def start(self, *arguments, **more):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **more}
        return subprocess.Popen([PROGRAM, *arguments], cwd=self.root, env=self.environment, **pipes)

    def spacklint(self, *arguments, status):
        process = self.start(*arguments)
        out, err = process.communicate()
        self.assertEqual(process.returncode, status, out + err)
        self.assertNotIn("internal error", err)
        return subprocess.CompletedProcess(arguments, status, out, err)

    def findings(self, *arguments, status):
        found = json.loads(self.spacklint(*arguments, "--output-format=json", status=status).stdout)
        return [f"{f['path']} {f['severity']} {f['rule']}: {f['message']}" for f in found]

    def assert_reports(self, patterns, *arguments, status):
        found = self.findings(*arguments, status=status)
        self.assertEqual(len(found), len(patterns), found)
        for finding, pattern in zip(found, patterns):
            self.assertRegex(finding, pattern)


class Check(Site):
    def test_a_missing_builtin_repository_is_a_note_in_every_format(self):
        self.write("site/repo.yaml", "repo: {namespace: site}")
        self.assert_reports([], "check", status=0)
        self.recipe('depends_on("zlib")')
        for name in FORMATS:
            done = self.spacklint("check", f"--output-format={name}", status=0)
            self.assertIn("builtin repository were not checked", done.stdout, name)

    def test_the_summary_gives_the_account_though_its_rule_is_off(self):
        self.write("site/repo.yaml", "repo: {namespace: site}")
        self.recipe('depends_on("zlib")')
        done = self.spacklint("check", "--ignore=not-checked", status=0)
        self.assertEqual(done.stdout, "")
        self.assertIn("builtin repository were not checked", done.stderr)

    def test_a_named_recipe_that_cannot_be_read_is_a_failure_under_any_settings(self):
        self.write(DEMO, "#" * 2_000_000)
        self.assert_reports(["error unreadable-file"], "check", DEMO, status=2)
        self.findings("check", DEMO, "--ignore=files", "--fail-on=error", status=2)
        self.spacklint("dump", DEMO, status=2)
        self.assert_reports(["error unreadable-file"], "check", status=1)

    def test_a_broken_recipe_is_named_though_its_rule_is_off(self):
        self.write(DEMO, "class (")
        note = "note not-checked: the recipe was not checked"
        self.assert_reports([note], "check", "--ignore=syntax-error", status=0)

    def test_a_change_is_not_blamed_for_a_folder_that_always_lacked_its_recipe(self):
        self.recipe()
        self.write(str(Path(DEMO).parents[1] / "old/x.patch"), "")
        self.commit()
        self.recipe("# A comment.")
        self.assert_reports([], "check", "--since=HEAD", "--select=missing-recipe", status=0)

    def test_each_module_of_base_classes_is_named(self):
        self.commit()
        for name in ("__init__", "one", "two"):
            self.write(str(Path(DEMO).parents[2] / f"build_systems/{name}.py"), "NAMES = []\n")
        self.recipe('variant("more", default=True, description="More")')
        notes = ["__init__.py note", "one.py note", "two.py note"]
        self.assert_reports(notes, "check", "--since=HEAD", "--ignore=review,conventions", status=0)
        self.write("site/repo.yaml", self.read("site/repo.yaml").replace("builtin", "site"))
        found = self.findings("check", status=0)
        named = [Path(each.split()[0]).name for each in found if "what it does" in each]
        self.assertEqual(named, ["one.py", "two.py"])

    def test_a_change_names_the_recipes_that_it_keeps_from_being_understood(self):
        base = str(Path(DEMO).parents[2] / "build_systems/base.py")
        self.write(base, "NAMES = []\n")
        self.recipe("for name in NAMES:\n    variant(name)")
        self.write(DEMO, "from ...build_systems.base import NAMES\n" + self.read(DEMO))
        self.commit()
        self.write(base, "import os\nNAMES = os.listdir()\n")
        notes = ["base.py note .* only for what it does", "package.py note .* partly understood"]
        self.assert_reports(notes, "check", "--since=HEAD", status=0)

    def test_a_named_path_that_is_excluded_is_named(self):
        self.write("spacklint.toml", 'exclude = ["demo"]')
        for command in (["check"], ["urls"], ["checksum", "verify"], ["source"]):
            self.assert_reports(["note not-checked: .*exclude"], *command, DEMO, status=0)
        self.assert_reports([], "check", status=0)

    def test_recipes_without_a_repo_yaml_are_checked_and_see_each_other(self):
        self.recipe('depends_on("other-one+gone")', "loose/packages/one/package.py")
        self.recipe("", "loose/packages/other-one/package.py")
        self.write("tool/package.py", "x = (")
        self.assert_reports(["loose/packages/one/.* unknown-variant"], "check", status=1)

    def test_a_repository_that_the_index_does_not_list_is_checked_only_if_named(self):
        self.write("spack-repo-index.yaml", "repo_index: {paths: [site]}")
        self.write("tests/mock/repo.yaml", "repo: {namespace: mock}")
        self.recipe('conflicts("+gone")', "tests/mock/packages/fake/package.py")
        self.assert_reports(["tests/mock/repo.yaml note not-checked"], "check", status=0)
        self.assertIn("tests/mock", self.spacklint("dump", status=0).stderr)
        self.assertIn("tests/mock", self.spacklint("trial", "plan", status=0).stderr)
        self.assert_reports(["unknown-variant"], "check", ".", "tests/mock", status=1)

    def test_a_change_gets_only_the_notes_that_concern_it(self):
        self.write("spack-repo-index.yaml", "repo_index: {paths: [site]}")
        self.write("tests/mock/repo.yaml", "repo: {namespace: mock}")
        unknown = 'depends_on("demo")\ndepends_on(open("/etc/mpi").read())'
        self.recipe(unknown, "site/packages/vague/package.py")
        self.commit()
        self.recipe('conflicts("platform=windows", msg="It needs POSIX")')
        self.assert_reports([], "check", "--since=HEAD", status=0)
        self.recipe(unknown + "\n# A comment.", "site/packages/vague/package.py")
        self.assert_reports(["vague is only partly understood"], "check", "--since=HEAD", status=0)

    def test_both_sides_of_a_change_see_the_same_repositories(self):
        self.recipe('variant("fast", default=True, description="Fast")')
        self.write("far/away/repo.yaml", "repo: {namespace: away}")
        self.recipe('depends_on("demo+gone")', "far/away/packages/user/package.py")
        self.recipe('depends_on("demo@9")', "far/away/packages/stuck/package.py")
        self.commit()
        self.recipe(f'version("0.9", sha256="{"2" * 64}")\n' + TYPO.splitlines()[0])
        self.assert_reports([], "check", "--since=HEAD", "--extend-select=graph", status=0)

    def test_a_move_or_a_new_repo_yaml_is_not_blamed_for_older_faults(self):
        self.recipe("", "v1/a/packages/stuck/package.py")
        self.recipe('depends_on("demo@9")', "v1/b/packages/stuck/package.py")
        hook = ["check", "--staged", "--extend-select=graph"]
        self.commit()
        self.git("mv", "v1", "v2")
        self.assert_reports([], *hook, status=0)
        self.commit()
        self.write("v2/b/repo.yaml", "repo: {namespace: two}")
        self.git("add", "-A")
        self.assert_reports([], *hook, status=0)

    def test_a_change_that_makes_a_recipe_load_is_blamed_only_for_its_own_lines(self):
        self.recipe('conflicts("+old")\nconflicts("+new"')
        self.commit()
        self.recipe('conflicts("+old")\nconflicts("+new")')
        found = ["note not-checked: 1 finding on unchanged lines", "no variant 'new'"]
        self.assert_reports(found, "check", "--since=HEAD", status=1)

    def test_a_change_that_makes_a_recipe_load_is_blamed_for_what_it_takes_away(self):
        self.recipe('variant("old", description="Old")\nconflicts("+old"\nconflicts("+old @9")')
        self.commit()
        self.recipe('conflicts("@8")\nconflicts("+old @9")')
        self.assert_reports(["no variant 'old'"], "check", "--since=HEAD", status=1)

    def test_a_link_to_a_folder_is_neither_a_submodule_nor_followed(self):
        self.commit()
        (self.root / "alias").symlink_to("site")
        (self.root / "loop").symlink_to(".")
        self.git("add", "-A")
        self.assert_reports([], "check", "--staged", status=0)
        self.assert_reports([], "check", "--since=HEAD", status=0)

    def test_an_edit_in_a_hidden_folder_and_an_empty_submodule_are_named(self):
        self.commit()
        self.write(".gitlab/spack.yaml", "spack: {specs: [demo +gone]}")
        self.assert_reports(["note not-checked: .*hidden"], "check", "--since=HEAD", status=0)
        self.write(".gitmodules", '[submodule "more"]\n\tpath = more\n')
        (self.root / "more").mkdir()
        notes = ["note not-checked: .*hidden", "more note not-checked: this submodule"]
        self.assert_reports(notes, "check", status=0)

    def test_an_environment_of_any_name_is_read_if_it_is_named(self):
        for name in ("cluster.yml", "cluster", "spack.yaml.gpu"):
            self.write(name, "spack:\n  specs: [demo +gone]\n")
            self.assert_reports(["error unknown-config-variant"], "check", name, status=1)

    def test_a_named_file_of_a_scope_is_read_by_itself(self):
        self.write("scope/mirrors.yaml", "mirrors: [1]\n")
        self.assert_reports(["invalid-config"], "check", "scope/mirrors.yaml", status=1)
        self.assert_reports(["scope/mirrors.yaml note not-checked"], "check", status=0)

    def test_a_named_file_that_is_not_spacks_is_never_passed_in_silence(self):
        self.write("other.yaml", "a: 1\n")
        self.assert_reports(["other.yaml error not-checked"], "check", "other.yaml", status=2)
        # The hook names every file that is called as one of Spack's is.
        self.write("config.yaml", "blank_issues_enabled: false\n")
        self.assert_reports(["config.yaml note .*another tool"], "check", "config.yaml", status=0)
        self.assert_reports([], "check", status=0)

    def test_a_template_is_named_and_braces_in_a_comment_make_none(self):
        self.write("env/spack.yaml", "spack:\n  specs:\n{% for s in specs %}\n  - {{ s }}\n")
        self.assert_reports(["env/spack.yaml note not-checked: .*template"], "check", status=0)
        self.write("env/spack.yaml", "spack:\n  # ${{ matrix.x }}\n  specs: [demo]\n view: false\n")
        self.assertIn("error invalid-yaml", "".join(self.findings("check", status=1)))

    def test_a_command_needs_a_rule_of_its_own(self):
        commands = (["urls"], ["source"], ["checksum", "verify"], ["checksum", "migrate"])
        for command in (*commands, ["trial", "concretize"]):
            done = self.spacklint(*command, "--select=unknown-variant", status=2)
            self.assertIn("no rule to report", done.stderr)
        self.spacklint("check", "--select=missing-language", status=2)
        self.spacklint("check", "--ignore=all", status=2)
        note = "dead-url was selected, but `check` does not report it"
        self.assert_reports([note], "check", "--select=names,dead-url", status=0)

    def test_settings_for_another_command_leave_check_its_default_rules(self):
        self.write("spacklint.toml", 'select = ["urls"]')
        self.recipe('conflicts("+gone")')
        self.assert_reports(["unknown-variant"], "check", status=1)

    def test_why_names_a_missing_builtin_repository(self):
        self.write("site/repo.yaml", "repo: {namespace: site}")
        self.assertIn("builtin repository", self.spacklint("why", "demo", status=0).stderr)


class Writing(Site):
    def test_no_output_replaces_a_file_of_another_kind(self):
        self.write("spack.yaml", "spack: {specs: [demo]}\n")
        self.write("package.json", '{"version": "1.0"}')
        self.write("list.json", "[1, 2]")
        self.write("next.json", '{"version":2,"findings":[]}')
        for path in (DEMO, "spack.yaml", "package.json", "list.json", "next.json"):
            before = self.read(path)
            for option in (f"--write-baseline={path}", f"--report=json={path}"):
                self.assertIn(path, self.spacklint("check", option, status=2).stderr)
                self.assertEqual(self.read(path), before)

    def test_a_report_and_a_baseline_do_not_replace_each_other(self):
        self.spacklint("check", "--write-baseline=a.json", status=0)
        self.spacklint("check", "--report=json=b.json", status=0)
        self.spacklint("check", "--report=json=a.json", status=2)
        self.spacklint("check", "--write-baseline=b.json", status=2)

    def test_two_outputs_cannot_share_a_file(self):
        self.spacklint("check", "--report=json=a", "--report=sarif=a", status=2)
        self.spacklint("check", "--report=json=b", "--write-baseline=b", status=2)

    def test_a_report_replaces_an_earlier_one_of_any_format(self):
        reports = [f"--report={name}={name}.out" for name in FORMATS]
        for body, status in (("", 0), ('conflicts("+gone")', 1), ("", 0)):
            self.recipe(body)
            self.spacklint("check", *reports, status=status)

    def test_a_baseline_that_a_merge_broke_is_made_anew(self):
        self.write("a.json", '{"version":1,"findings":[\n<<<<<<< ours\n')
        self.spacklint("check", "--write-baseline=a.json", status=0)
        self.assertEqual(json.loads(self.read("a.json"))["findings"], [])

    def test_runs_that_write_one_baseline_lose_no_entry(self):
        names = ["aa", "bb", "cc", "dd", "ee", "ff"]
        for name in names:
            self.recipe('conflicts("+gone")', f"site/packages/{name}/package.py")
        runs = [self.start("check", "--write-baseline=a.json", f"site/packages/{n}") for n in names]
        self.assertEqual([(run.communicate(), run.returncode)[1] for run in runs], [0] * len(names))
        entries = json.loads(self.read("a.json"))["findings"]
        self.assertEqual([entry["package"] for entry in entries], names)

    def test_unsafe_fixes_alone_write_nothing(self):
        self.recipe(TYPO)
        before = self.read(DEMO)
        self.spacklint("check", "--unsafe-fixes", status=1)
        self.assertEqual(self.read(DEMO), before)

    def test_a_fix_that_breaks_another_environment_is_not_offered(self):
        self.write("other/repo.yaml", "repo: {namespace: other}")
        for folder, variant in (("site", "color"), ("other", "colour")):
            line = f'variant("{variant}", default=True, description="Colours")'
            self.recipe(line, f"{folder}/packages/demo/package.py")
            environment = f"spack: {{repos: [../{folder}], include: [../common], specs: [demo]}}"
            self.write(f"{folder}-env/spack.yaml", environment)
        shared = "packages:\n  demo:\n    require: +color\n"
        self.write("common/packages.yaml", shared)
        self.commit()
        done = self.spacklint("check", "--fix", "--unsafe-fixes", status=1)
        self.assertIn("No fix was made", done.stderr)
        self.assertEqual(self.read("common/packages.yaml"), shared)


class Downloads(Site):
    def setUp(self):
        super().setUp()
        handler = partial(QuietHandler, directory=self.root / "www")
        server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        self.addCleanup(server.shutdown)
        self.url = f"http://127.0.0.1:{server.server_port}/demo.tar.gz"
        # A port that is held and not listened on refuses every connection.
        closed = self.enterContext(socket.socket())
        closed.bind(("127.0.0.1", 0))
        self.closed = f"http://127.0.0.1:{closed.getsockname()[1]}/demo.tar.gz"
        self.archive = tar_of({"README": b"text"})
        self.write("www/demo.tar.gz", self.archive)
        self.quick = ["--allow-private", "--retries=0", "--no-cache"]

    def name(self, url, data, body=""):
        self.recipe(body, version=f'version("1.0", url="{url}", sha256="{sha256(data)}")')

    def mirror(self, data):
        self.write(f"mirror/_source-cache/archive/{sha256(data)[:2]}/{sha256(data)}.tar.gz", data)
        return f"--mirror={self.root / 'mirror'}"

    def test_a_run_that_reached_no_host_is_a_failure(self):
        self.name(self.closed, self.archive)
        for command in (["urls"], ["checksum", "verify"], ["source"]):
            found = self.findings(*command, *self.quick, "--fail-on=error", status=2)
            self.assertIn("error not-checked: no host was reached", "".join(found))
        self.name(self.url, self.archive)
        self.assertIn("--allow-private", self.spacklint("urls", status=2).stderr)

    def test_no_selection_passes_a_wrong_digest(self):
        self.name(self.url, b"other bytes")
        mismatch = ["error checksum-mismatch"]
        for command in (["checksum", "verify"], ["source"]):
            self.write("spacklint.toml", 'select = ["names"]')
            self.assert_reports(mismatch, *command, *self.quick, status=1)
            self.assert_reports(
                mismatch, *command, *self.quick, "--ignore=checksum-mismatch", status=1
            )
            self.write("spacklint.toml", '[per-path-ignores]\ndemo = ["all"]')
            self.assert_reports(mismatch, *command, *self.quick, status=1)
            self.write("spacklint.toml", '[severity]\nchecksum-mismatch = "note"')
            self.findings(*command, *self.quick, status=2)

    def test_no_fail_on_passes_a_failed_download(self):
        empty = f"--mirror={self.root / 'www'}"
        for command in (["checksum", "verify"], ["source"]):
            arguments = [*command, *self.quick, empty, "--mirror-only"]
            self.assert_reports(["warning unverified-source"], *arguments, status=1)
            self.findings(*arguments, "--fail-on=error", status=2)

    def test_a_comment_accepts_a_failed_download_and_leaves_a_note(self):
        self.recipe(version=VERSION + "  # spacklint: ignore[unverified-source]")
        arguments = ["checksum", "verify", f"--mirror={self.root / 'www'}", "--mirror-only"]
        self.assert_reports(["note not-checked: .*a comment accepts"], *arguments, status=0)

    def test_a_baseline_accepts_one_wrong_file_and_leaves_a_note(self):
        self.name(self.url, b"other bytes")
        for command in (["checksum", "verify"], ["source"]):
            self.write("www/demo.tar.gz", self.archive)
            self.spacklint(*command, *self.quick, "--write-baseline=a.json", status=0)
            arguments = [*command, *self.quick, "--baseline=a.json"]
            self.assert_reports(["note not-checked: .*the baseline accepts"], *arguments, status=0)
            self.write("www/demo.tar.gz", tar_of({"README": b"tampered"}))
            self.assert_reports(["error checksum-mismatch"], *arguments, status=1)

    def test_a_run_that_reached_no_host_writes_no_baseline(self):
        self.name(self.closed, self.archive)
        self.spacklint("checksum", "verify", *self.quick, "--write-baseline=a.json", status=2)
        self.assertFalse((self.root / "a.json").exists())

    def test_all_commands_share_one_baseline(self):
        self.name(self.url.replace("demo", "gone"), self.archive, 'conflicts("+gone")')
        self.write("spacklint.toml", 'baseline = "a.json"')
        with_copy = [*self.quick, self.mirror(self.archive), "--mirror-only"]
        commands = [["urls", *self.quick], ["check"], ["source", *with_copy]]
        commands += [["checksum", name, *with_copy] for name in ("verify", "migrate")]

        def rules_after_writing():
            for command in commands:
                self.spacklint(*command, "--write-baseline=a.json", status=0)
            return {entry["rule"] for entry in json.loads(self.read("a.json"))["findings"]}

        self.assertLessEqual({"dead-url", "unknown-variant"}, rules_after_writing())
        for command in commands:
            self.assertNotIn("went away", self.spacklint(*command, status=0).stderr)
        self.name(self.url, self.archive, 'conflicts("+gone")')
        self.assertIn("1 finding that went away", self.spacklint(*commands[0], status=0).stderr)
        self.assertNotIn("dead-url", rules_after_writing())

    def test_verify_asks_the_url_before_a_mirror(self):
        pasted = tar_of({"README": b"another package"})
        self.name(self.url, pasted)
        arguments = ["checksum", "verify", "--allow-private", "--max-age=1h", self.mirror(pasted)]
        self.assert_reports([], *arguments, "--mirror-only", status=0)
        self.assert_reports(["error checksum-mismatch"], *arguments, status=1)

    def test_verify_falls_back_on_a_mirror_and_says_so(self):
        self.name(self.closed, self.archive)
        arguments = ["checksum", "verify", *self.quick, self.mirror(self.archive)]
        self.assert_reports(["note not-checked: .*only against a copy"], *arguments, status=0)

    def test_a_dead_url_behind_a_mirror_is_named_though_its_rule_is_off(self):
        self.name(self.url.replace("demo", "gone"), self.archive)
        arguments = ["checksum", "verify", *self.quick, self.mirror(self.archive)]
        self.assert_reports(["error dead-url"], *arguments, status=1)
        self.assert_reports(["only against a copy"], *arguments, "--ignore=dead-url", status=0)

    def test_sources_that_are_not_asked_are_named(self):
        self.name(self.url, self.archive, 'version("0.9", hg="https://demo.test/hg")')
        note = ["note not-checked: version 0.9 was not checked: Mercurial"]
        self.assert_reports(note, "urls", *self.quick, "--ignore=https-available", status=0)
        self.assert_reports(note, "checksum", "verify", *self.quick, status=0)

    def test_a_named_recipe_that_does_not_load_is_a_failure(self):
        self.write(DEMO, "class (")
        for command in (["urls"], ["checksum", "verify"], ["checksum", "migrate"], ["source"]):
            self.assertIn(DEMO, "".join(self.findings(*command, DEMO, status=2)))
            self.findings(*command, "--fail-on=error", status=2)

    def test_headers_that_break_off_are_named_as_the_cause(self):
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))

        def answer():
            with listener.accept()[0] as client:
                client.recv(65536)
                client.sendall(b"HTTP/1.1 200 OK\r\nContent-Type: application/gzip\r\n")

        threading.Thread(target=answer, daemon=True).start()
        self.name(f"http://127.0.0.1:{listener.getsockname()[1]}/demo.tar.gz", self.archive)
        cause = ["unverified-source: .*(in the middle of its headers|broke off)"]
        self.assert_reports(cause, "checksum", "verify", *self.quick, status=1)


class Source(Site):
    FOLDER = ["source", DEMO, "--no-cache", "--package-version=1.0", "--source-dir"]

    def from_archive(self, archive, body="", base="Package"):
        self.write("archives/demo", archive)
        self.recipe(body, base=base, version=f'version("1.0", sha256="{sha256(archive)}")')
        return ["source", DEMO, "--no-cache", "--archives=archives", "--mirror-only"]

    def test_a_folder_with_no_project_is_a_failure(self):
        self.write("up/demo-1.0/CMakeLists.txt", "project(demo NONE)")
        (self.root / "empty").mkdir()
        for base in ("CMakePackage", "MakefilePackage"):
            self.recipe(base=base)
            self.assertIn("up/demo-1.0", self.spacklint(*self.FOLDER, "up", status=2).stderr)
            self.spacklint(*self.FOLDER, "empty", status=2)
            self.spacklint(*self.FOLDER, "up/demo-1.0", status=0)

    def test_what_has_no_reader_or_no_archive_is_named(self):
        command = self.from_archive(tar_of({"SConstruct": b""}), base="SConsPackage")
        self.assert_reports(["not-checked: .*no reader .*'scons'"], *command, status=0)
        self.recipe(version='version("1.0", git="https://demo.test/demo.git", tag="v1")')
        self.assert_reports(["not-checked: .*no git remote is asked"], *command, status=0)

    def test_an_upstream_file_that_is_not_read_is_named(self):
        for name, text, reason in (
            ("pyproject.toml", "a = ", "does not parse"),
            ("pyproject.toml", "a." * 100_000 + "b = 1", "more than 32 parts"),
            ("pyproject.toml", '"=".' * 100_000 + "b = 1", "more than 32 parts"),
            ("setup.py", "setup(", "does not parse"),
            ("setup.cfg", "#" * 2_000_000, "more than 1 MiB"),
            ("setup.py", "from setuptools import *\nsetup(**read())", "the build computes it"),
        ):
            command = self.from_archive(tar_of({name: text.encode()}), base="PythonPackage")
            command += ["--ignore=unpackaged-dependency"]
            self.assert_reports([f"note not-checked: .*{reason}"], *command, status=0)

    def test_a_patch_with_no_verdict_is_named(self):
        self.write("site/packages/demo/fix.patch", "--- a/a.c\n+++ b/a.c\n@@ -1 +1 @@\n-a\n+b\n")
        command = self.from_archive(tar_of({"a.c": b"x" * 17_000_000}), 'patch("fix.patch")')
        found = "\n".join(self.findings(*command, status=0))
        self.assertRegex(found, "a.c was not checked: a file of more than 16 MiB")
        self.assertRegex(found, "the patch fix.patch was not checked")

    def test_a_missing_builtin_repository_is_named(self):
        self.write("site/repo.yaml", "repo: {namespace: site}")
        command = self.from_archive(tar_of({"pyproject.toml": b"[project]"}), base="PythonPackage")
        self.assert_reports(["note not-checked: .*builtin repository"], *command, status=0)

    def test_names_outside_ascii_are_read_from_a_zip(self):
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            archive.writestr("d\u00e9mo/CMakeLists.txt", "project(demo NONE)")
        self.assert_reports(
            [], *self.from_archive(stream.getvalue(), base="CMakePackage"), status=0
        )

    def test_a_fix_that_brings_a_finding_of_check_is_not_offered(self):
        self.recipe(path="site/packages/py-six/package.py")
        for bound, fixes in ((">=1", 1), (">=9", 0)):
            archive = tar_of({"pyproject.toml": f'[project]\ndependencies=["six{bound}"]'.encode()})
            command = self.from_archive(archive, base="PythonPackage")
            done = self.spacklint(*command, "--fix", "--unsafe-fixes", status=1 - fixes)
            self.assertIn(f"Fixed {fixes} finding" if fixes else "No fix was made", done.stderr)

    def test_a_change_is_not_failed_by_an_archive_that_it_only_touches_from_aside(self):
        lines = f'depends_on("dep")\nversion("0.9", sha256="{"9" * 64}")'
        command = [*self.from_archive(tar_of({"README": b"."}), lines), "--since=HEAD"]
        self.recipe(path="site/packages/dep/package.py")
        self.commit()
        newer = [f'version("2.{number}", sha256="{"2" * 64}")' for number in range(60)]
        self.recipe(newer[0], "site/packages/dep/package.py")
        self.assert_reports(
            ["note not-checked: version 0.9 .*could not be had"], *command, status=0
        )

        self.from_archive(tar_of({"README": b"."}), "\n".join([lines, *newer]))
        self.commit()
        self.recipe(newer[1], "site/packages/dep/package.py")
        self.assert_reports(["note not-checked: 1 recipe .*too many archives"], *command, status=0)

    def test_variants_past_the_limit_are_named(self):
        lines = "\n".join(f'variant("v{n}", default=False, description="V")' for n in range(450))
        archive = tar_of({"CMakeLists.txt": b"project(demo NONE)"})
        command = self.from_archive(archive, lines, "CMakePackage")
        self.assert_reports(["note not-checked: .*only 400 configurations"], *command, status=0)

    def test_one_run_makes_every_fix_and_reports_what_is_left(self):
        names = [f"mod{letter}" for letter in "abcdefghijklmn"]
        for name in names:
            self.recipe(path=f"site/packages/py-{name}/package.py")
        project = f'[project]\ndependencies = {json.dumps(names)}\nlicense = "MIT"\n'
        archive = tar_of({"pyproject.toml": project.encode()})
        command = self.from_archive(archive, 'license("GPL-3.0-only")', "PythonPackage")
        done = self.spacklint(*command, "--fix", "--unsafe-fixes", status=1)
        self.assertIn("Fixed 14 findings", done.stderr)
        self.assertIn("Checked 1 recipe: 1 warning", done.stderr)
        self.assert_reports(["license-mismatch"], *command, status=1)


class Trial(Site):
    def setUp(self):
        super().setUp()
        # It notes its environment, prints it as a careless recipe might, and fails.
        script = (
            f'env >{self.root}/seen\ncase "$*" in *--version) echo 1.1.0 ;; *) env; exit 1 ;; esac'
        )
        self.write("spack", "#!/bin/sh\n" + script)
        (self.root / "spack").chmod(0o755)

    def test_recipe_code_sees_only_what_a_build_needs(self):
        needed = ["LANG", "https_proxy", "MODULEPATH", "LM_LICENSE_FILE", "SLURM_JOB_ID"]
        secret = ["GITHUB_TOKEN", "SLURM_JWT", "INPUT_REPO-TOKEN", "DATABASE", "SSH_AUTH_SOCK"]
        self.environment |= dict.fromkeys(needed, "C") | dict.fromkeys(secret, "hidden-value")
        self.environment |= {"SITE_A": "1", "SITE_B": "2", "MIRROR_TOKEN": "kept-value"}
        kept = ["--keep-env=SITE_*", "--keep-env=MIRROR_TOKEN"]
        done = self.spacklint("trial", "concretize", "demo", "--spack=./spack", *kept, status=2)
        seen = {line.partition("=")[0] for line in self.read("seen").splitlines()}
        self.assertLessEqual({*needed, "PATH", "SITE_A", "SITE_B", "MIRROR_TOKEN"}, seen)
        self.assertEqual(seen & set(secret), set())
        self.assertNotIn("kept-value", done.stdout + done.stderr)
        for file in (self.root / ".home").rglob("*"):
            self.assertFalse(file.is_file() and "hidden-value" in file.read_text(), file)

    def test_only_its_own_old_runs_are_removed_from_the_cache_folder(self):
        folders = [self.root / "trial/runs" / name for name in ("mine", "20200101-000000-abcdef")]
        for folder in folders:
            folder.mkdir(parents=True)
            os.utime(folder, (0, 0))
        self.spacklint("trial", "concretize", "demo", "--spack=./spack", "--cache-dir=.", status=2)
        self.assertEqual([folder.exists() for folder in folders], [True, False])

    def test_a_run_that_can_try_nothing_is_a_failure(self):
        self.recipe(path="loose/packages/one/package.py")
        failure = ["error not-checked: one .* was not tried: it is in no repository"]
        self.assert_reports(failure, "trial", "concretize", "loose/", "--spack=./spack", status=2)


class Faults(Site):
    def test_a_fault_is_reported_with_status_2(self):
        for fault in (signal.SIGSEGV, signal.SIGABRT):
            with self.start("server", stdin=subprocess.PIPE) as server:
                request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "shutdown"})
                server.stdin.write(f"Content-Length: {len(request)}\r\n\r\n{request}")
                server.stdin.flush()
                # An answer shows that the program has set itself up.
                server.stdout.readline()
                server.send_signal(fault)
                self.assertEqual(server.wait(), 2)
                self.assertRegex(
                    server.stderr.read(), "(?s)internal error.*`spacklint server`.*report"
                )

    def test_a_deep_key_in_the_settings_is_refused(self):
        self.write("pyproject.toml", "[" + "a." * 100_000 + "b]")
        self.assertIn("pyproject.toml:1: a key has more", self.spacklint("check", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
