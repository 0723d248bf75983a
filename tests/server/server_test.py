"""Scripted exchanges with `spacklint server`: server_test.py SPACKLINT [TEST...]"""

import json
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from client import Client, covered, edited, position_of

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cases"))
from runner import recipes  # noqa: E402
from runner.case import expand  # noqa: E402
from runner.program import Program  # noqa: E402

SPACKLINT = Path(sys.argv.pop(1)).resolve()

LIB = """\
variant("fast", default=True, description="Go " "faster")
variant("mode", default="a", values=("a", "b"), when="+fast", description="How")
depends_on("zlib@1.2: +shared", when="+fast")
patch("mend.patch")

def configure_args(self):
    return ["--fast"] if self.spec.satisfies("+fast") else []
"""

TYPED = """
flavours = ["a", "b"]
for name in flavours:
    conflicts(f"mode={name}", when="@1.0 +fast ^zlib@1.3")
with when("+fast"):
    depends_on(
        "hdf5+mpi",  # It's needed.
        type=("build", "link"),
    )

def flag(self, name):
    return "--" + name

@run_after("install")
def finish(self):
    words = None
    if "+fast" in self.spec:
        words = [self.flag("x"), self.spec["zlib"].prefix]
    else:
        words = []
    make(*words)
"""


class ServerTest(unittest.TestCase):
    def setUp(self):
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a b é"))).resolve()
        self.program = Program(SPACKLINT, scratch)
        files = {"repo.yaml": recipes.repo_yaml("current"), "packages/lib/mend.patch": "text"}
        for name, body in (("lib", LIB), ("app", 'depends_on("lib+fast")')):
            files.update([recipes.from_class_body(f"recipe {name}", body, "current")])
        files["spack.yaml"] = "spack:\n  specs:\n  - lib +fast\n"
        self.root = self.program.write({path: expand(text) for path, text in files.items()})
        self.lib, self.app = (self.root / f"packages/{n}/package.py" for n in ("lib", "app"))
        self.yaml = self.root / "spack.yaml"
        self.cache = scratch / "server-cache"
        self.client = self.launch()

    def launch(self, *options):
        client = Client(
            SPACKLINT, "--repo", self.program.builtin, "--cache-dir", self.cache, *options
        )
        self.addCleanup(client.process.communicate)
        return client

    def marks(self, path):
        text = self.client.texts[path]
        return [
            (each["code"], covered(text, each["range"])) for each in self.client.diagnostics(path)
        ]

    def ask(self, method, marked, path=None, **more):
        """Asks at the `|` of some text, which is added to the file."""
        path = path or self.lib
        start = path.read_text() if path == self.lib else ""
        self.client.open(path, start + marked.replace("|", "") + "\n")
        return self.client.ask(method, path, len(start) + marked.index("|"), **more)

    def labels(self, marked, path=None):
        return [item["label"] for item in self.ask("completion", marked, path)["items"]]

    def targets(self, locations):
        paths = {each.as_uri(): each for each in self.program.scratch.rglob("*")}
        places = [(paths[each["uri"]], each["range"]) for each in locations]
        return [(path.parent.name, covered(path.read_text(), span)) for path, span in places]


class Protocol(ServerTest):
    def test_the_order_of_a_session(self):
        self.assertEqual(self.client.request("shutdown")["code"], -32002)
        self.client.start()
        self.assertEqual(self.client.request("textDocument/absent")["code"], -32601)
        self.assertIsNone(self.client.request("shutdown"))
        self.assertEqual(self.client.request("textDocument/hover")["code"], -32600)
        self.client.notify("exit")
        self.assertEqual(self.client.process.wait(), 0)

    def test_an_exit_without_shutdown_fails(self):
        self.client.start().notify("exit")
        self.assertEqual(self.client.process.wait(), 1)

    def test_malformed_messages_get_errors_and_the_session_goes_on(self):
        self.client.start()
        for data, code in (
            (b"Content-Length: 3\r\n\r\n{]x", -32700),
            (b"Content-Type: text\r\n\r\n", -32700),
            (b"Content-Length: 99999999999\r\n\r\n", -32700),
            (b"content-length: 2\r\n\r\n[]", -32600),
            (b"Content-Length: 40000\r\n\r\n" + b"[" * 20000 + b"]" * 20000, -32600),
            (Client.framed({"id": 1, "method": 7}), -32600),
            (Client.framed({"id": 1, "method": "textDocument/hover", "params": []}), -32602),
        ):
            self.client.send_bytes(data)
            self.assertEqual(self.client.response()["error"]["code"], code, data[:40])
        self.client.notify("textDocument/didChange", textDocument=7)
        self.client.open(self.lib)
        self.assertEqual(self.marks(self.lib), [])

    def test_a_request_is_cancelled_while_the_server_is_held_up(self):
        self.client.start().open(self.lib)
        # The server cannot get past these answers until they are read.
        filler = Client.framed({"id": "filler", "method": "x" * 200_000})
        params = {"textDocument": {"uri": self.lib.as_uri()}, "position": position_of("", 0)}
        hover = Client.framed({"id": "hover", "method": "textDocument/hover", "params": params})
        cancel = Client.framed({"method": "$/cancelRequest", "params": {"id": "hover"}})
        self.client.send_bytes(filler * 3 + hover + cancel + filler * 3)
        errors = {m["id"]: m["error"]["code"] for m in (self.client.response() for _ in range(7))}
        self.assertEqual(errors["hover"], -32800)

    def test_positions_count_in_utf_16(self):
        text = self.lib.read_text() + '    x = "😀é"; conflicts("+fast")\n'
        self.client.start().open(self.lib, text.replace("\n", "\r\n"))
        self.client.replace(self.lib, 'conflicts("+fast', 'conflicts("+fsat')
        self.assertEqual(self.marks(self.lib), [("unknown-variant", "fsat")])

    def test_a_client_gets_only_what_it_declares(self):
        text = self.lib.read_text() + (
            '    for name in ["+fsat"]:\n        conflicts(name)\n    conflicts("+fats")\n'
        )
        item = {"uri": self.lib.as_uri()}
        literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}

        def exchange(client):
            client.open(self.lib, text)
            in_loop, plain = client.diagnostics(self.lib)
            actions = client.request(
                "textDocument/codeAction", textDocument=item, range=plain["range"]
            )
            return {
                "related": "relatedInformation" in in_loop,
                "prepares": client.offers["renameProvider"] is not True,
                "offers actions": bool(client.offers["codeActionProvider"]),
                "actions": bool(actions),
                "preferred": any("isPreferred" in each for each in actions or []),
                "markup": "kind" in client.ask("hover", self.lib, text.index("fast"))["contents"],
            }

        self.assertEqual(set(exchange(self.client.start()).values()), {True})
        self.assertEqual(set(exchange(self.launch().start({})).values()), {False})
        some = exchange(self.launch().start({"textDocument": {"codeAction": literals}}))
        self.assertEqual([name for name in some if some[name]], ["offers actions", "actions"])

    def test_every_form_of_a_local_uri_is_answered_in_its_own_spelling(self):
        self.client.start()
        path = self.lib.as_uri().removeprefix("file://")
        text = self.lib.read_text() + '    conflicts("+wibble")\n'
        hosts = ["", "//", "//localhost", "//LocalHost", f"//{socket.gethostname()}"]
        for uri in [*(f"file:{host}{path}" for host in hosts), f"FILE://{self.lib}"]:
            item = {"uri": uri, "version": 1, "text": text}
            at = {"textDocument": item, "position": position_of(text, text.index("+fast") + 1)}
            self.client.published.clear()
            self.client.notify("textDocument/didOpen", textDocument=item)
            self.client.request("textDocument/hover", **at)
            self.assertEqual(len(self.client.published[uri]["diagnostics"]), 1, uri)
            self.assertEqual(self.client.request("textDocument/definition", **at)[0]["uri"], uri)
            renamed = self.client.request("textDocument/rename", newName="quick", **at)
            self.assertEqual(set(renamed["changes"]), {uri, self.app.as_uri(), self.yaml.as_uri()})
            self.client.notify("textDocument/didClose", textDocument=item)
            self.client.request("textDocument/hover", **at)
            self.assertEqual(self.client.published, {uri: {"uri": uri, "diagnostics": []}})
        item["uri"] = f"file://elsewhere.test{path}"
        self.client.notify("textDocument/didOpen", textDocument=item)
        self.assertIsNone(self.client.request("textDocument/hover", **at))

    def test_the_server_ends_with_its_client(self):
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as editor:
            servers = [
                self.client.start(processId=editor.pid),
                self.launch(f"--clientProcessId={editor.pid}").start(processId=None),
            ]
            for server in servers:
                self.assertEqual(server.request("textDocument/absent")["code"], -32601)
        self.assertEqual([server.process.wait(30) for server in servers], [1, 1])


class Findings(ServerTest):
    def setUp(self):
        super().setUp()
        self.client.start()

    def test_a_habit_of_the_site_is_a_note_as_in_check(self):
        self.client.open(self.lib, self.lib.read_text() + '    depends_on("mpich")\n')
        self.assertEqual([each["severity"] for each in self.client.diagnostics(self.lib)], [2])
        for path in (self.app, self.lib):
            path.write_text(path.read_text() + '    depends_on("mpich")\n')
        client = self.launch()
        client.start()
        client.open(self.lib)
        self.assertEqual([each["severity"] for each in client.diagnostics(self.lib)], [3])

    def test_random_edits_get_the_findings_of_check(self):
        chance = random.Random(1)
        typed = ["", "x", "+", "~b", "@9", " ", "😀", '"', "\n", "é", "(", ":", "  # note"]
        for path in (self.lib, self.yaml):
            self.client.open(path)
            original = self.client.texts[path]
            for step in range(40):
                if step % 4 == 0:
                    self.client.edit(path, 0, len(self.client.texts[path]), original)
                begin = chance.randrange(len(original) // 3, len(self.client.texts[path]) - 1)
                self.client.edit(path, begin, begin + chance.randrange(2), chance.choice(typed))
                live = {
                    (d["code"], d["range"]["start"]["line"] + 1, d["message"])
                    for d in self.client.diagnostics(path)
                }
                path.write_text(self.client.texts[path])
                options = ["--no-cache", "--output-format", "json", "--repo", self.program.builtin]
                found = json.loads(self.program.run(["check", *options, path], self.root).stdout)
                saved = {
                    (f["rule"], f["line"], "; ".join(filter(None, [f["message"], f["help"]])))
                    for f in found
                    if self.root / f["path"] == path
                }
                is_broken = any(rule == "syntax-error" for rule, *_ in saved)
                if not is_broken and any(rule == "syntax-error" for rule, *_ in live):
                    # `check` reads a line that ends in an operator together with the next.
                    self.assertRaises(SyntaxError, compile, path.read_text(), path, "exec")
                    continue
                self.assertEqual(
                    saved, live & saved if is_broken else live, self.client.texts[path]
                )
            path.write_text(original)
            self.client.notify("textDocument/didClose", textDocument={"uri": path.as_uri()})
            self.client.notify("workspace/didChangeWatchedFiles", changes=[])

    def test_a_syntax_error_leaves_the_other_findings_and_adds_none(self):
        self.client.open(self.lib, self.lib.read_text() + '\n    conflicts("+wibble")\n')
        for old, new in (
            ("args(self):", "args(self"),
            ("def configure_args(self):", "def conf"),
            ('mend.patch")', "me"),
            ('when="+fast")', "when="),
            ('when="+fast")', 'when="+fast", ty)'),
            ('"+fast") else []', '"+f'),
        ):
            self.client.replace(self.lib, old + "\n", new + "\n")
            self.assertEqual(
                [rule for rule, _ in self.marks(self.lib)], ["syntax-error", "unknown-variant"], new
            )
            self.client.replace(self.lib, new + "\n", old + "\n")

    def test_a_half_typed_def_at_the_end_leaves_the_line_above_it(self):
        heading = "def install(self, spec):"
        for length in range(len("def"), len(heading) + 1):
            last_lines = f'    conflicts("+wibble")\n    {heading[:length]}'
            self.client.open(self.lib, self.lib.read_text() + last_lines)
            found = self.marks(self.lib)
            self.assertEqual(len(found), 2, last_lines)
            self.assertIn(("unknown-variant", "wibble"), found, last_lines)

    def test_what_a_broken_line_may_declare_is_unknown(self):
        faults = '    conflicts("+wibble")\n    depends_on("zlib+wobble")\n'
        for line, expected in (
            ('variant("wib', ["wobble"]),
            ("for name in", ["wobble"]),
            ("i\n        pass\n    else:\n        pass", ["wobble"]),
            ('version("3', ["wibble", "wobble"]),
        ):
            self.client.open(self.lib, f"{self.lib.read_text()}    {line}\n{faults}")
            found = [text for rule, text in self.marks(self.lib) if rule != "syntax-error"]
            self.assertEqual(found, expected, line)

    def test_a_half_typed_line_is_not_joined_to_the_next(self):
        method = "    def install(self, spec, prefix):\n        self.\n        mkdirp(prefix)\n"
        self.client.open(self.lib, self.lib.read_text() + method)
        self.assertEqual(self.marks(self.lib), [("syntax-error", "        self.")])

    def test_typing_a_sound_recipe_brings_no_false_finding(self):
        chance = random.Random(3)
        _, recipe = recipes.from_class_body("recipe lib", LIB + TYPED, "current")
        lines = expand(recipe).splitlines(keepends=True)
        self.client.open(self.lib, "".join(lines))
        self.assertEqual(self.marks(self.lib), [])
        for number, line in enumerate(lines):
            # The line is typed between the others, or else as the last of the file.
            above, below = "".join(lines[:number]), "".join(lines[number + 1 :])
            self.client.open(self.lib, above + "\n" + chance.choice([below, below, ""]))
            for column, key in enumerate(line.rstrip(), len(above)):
                self.client.edit(self.lib, column, column, key)
                rules = {rule for rule, _ in self.marks(self.lib)}
                # A text that parses gets the findings of `check`, which are true of it.
                if "syntax-error" in rules:
                    self.assertEqual(rules, {"syntax-error"}, self.client.texts[self.lib])
        self.assertEqual(self.client.warnings, [])

    def test_dependents_and_the_graph_follow_a_save(self):
        self.client.open(self.lib)
        self.client.edit(self.lib, 0, 9999, self.lib.read_text().replace("fast", "quick"))
        self.client.save(self.lib)
        for path, rule in ((self.app, "unknown-variant"), (self.yaml, "unknown-config-variant")):
            self.assertIn(rule, [each["code"] for each in self.client.wait_for(path, bool)])
        self.client.edit(self.lib, 0, 9999, self.lib.read_text().replace("quick", "fast"))
        self.client.replace(
            self.lib, "    patch(", '    depends_on("python")\n    conflicts("+fast")\n    patch('
        )
        self.client.save(self.lib)
        self.client.wait_for(
            self.app, lambda found: [each["code"] for each in found] != ["unknown-variant"]
        )
        self.client.wait_for(
            self.yaml, lambda found: [each["code"] for each in found] == ["impossible-root"]
        )

    def test_a_save_is_judged_under_the_settings_of_each_dependent(self):
        (self.app.parent / "spacklint.toml").write_text('severity = {unknown-variant = "note"}')
        self.client.open(self.lib)
        self.client.edit(self.lib, 0, 9999, self.lib.read_text().replace("fast", "quick"))
        self.client.save(self.lib)
        self.assertEqual([each["severity"] for each in self.client.wait_for(self.app, bool)], [3])

    def test_a_missing_repository_is_said_once(self):
        lines = [f'    depends_on("marsupial-{letter * 3}")\n' for letter in "abcdefghij"]
        self.app.write_text(self.app.read_text() + "".join(lines))
        self.client.open(self.app)
        self.assertEqual(self.marks(self.app), [("not-checked", "marsupial-aaa")])

    def test_changes_on_disk_and_in_the_settings_are_noticed(self):
        self.client.open(self.app)
        self.assertEqual(self.marks(self.app), [])
        self.lib.write_text(self.lib.read_text().replace("fast", "quick"))
        self.client.wait_for(self.app, bool)
        (self.root / "spacklint.toml").write_text("[severity]\nunknown-variant = 'note'\n")
        self.client.wait_for(self.app, lambda found: found[0]["severity"] == 3)

    def test_a_change_that_keeps_the_size_and_the_time_is_noticed(self):
        # A file gets a stamp only once it is three seconds old, so this tries one of each kind.
        for age, old, new, count in ((3.1, "fast", "slow", 1), (0, "slow", "fast", 0)):
            time.sleep(age)
            self.client.open(self.app)
            self.assertEqual(len(self.marks(self.app)), 1 - count)
            times = self.lib.stat()
            self.lib.write_text(self.lib.read_text().replace(old, new))
            os.utime(self.lib, ns=(times.st_atime_ns, times.st_mtime_ns))
            self.client.wait_for(self.app, lambda found, count=count: len(found) == count)

    def test_the_store_gets_the_facts_of_saved_files_alone(self):
        def stored_after(client, text):
            client.open(self.lib, text)
            client.open(self.app)
            self.assertEqual(client.diagnostics(self.app), [])
            self.assertTrue(client.ask("references", self.lib, text.index('"mode"') + 1))
            client.request("shutdown")
            return b"".join(path.read_bytes() for path in self.cache.rglob("*") if path.is_file())

        text = self.lib.read_text() + '    variant("unsaved", default=True, description="No")\n'
        self.assertEqual(stored_after(self.launch("--no-cache").start(), text), b"")
        stored = stored_after(self.client, text)
        self.assertIn(b"optimize", stored)
        self.assertNotIn(b"unsaved", stored)

    def test_a_recipe_that_is_only_partly_understood_says_so(self):
        self.client.open(self.lib, self.lib.read_text() + '    depends_on(open("mpi").read())\n')
        self.assertEqual([code for code, _ in self.marks(self.lib)], ["not-checked"])

    def test_other_files_get_nothing(self):
        for name, text in (
            ("setup.py", "x = ("),
            ("ci/config.yaml", "a: @"),
            ("../../tool/package.py", "x = 1"),
        ):
            path = (self.root / name).resolve()
            self.client.open(path, text)
            self.assertIsNone(self.client.ask("hover", path, 0))
        self.client.open(self.lib)
        self.client.diagnostics(self.lib)
        self.assertEqual(
            [d for each in self.client.published.values() for d in each["diagnostics"]], []
        )
        self.assertEqual(self.client.warnings, [])

    def test_actions_fix_and_suppress(self):
        for path, right in ((self.lib, "zlib@1.2: +shared"), (self.yaml, "lib +fast")):
            original = path.read_text()
            self.client.open(path, original.replace(right, right[:-2] + right[-1] + right[-2]))
            (finding,) = self.client.diagnostics(path)
            item = {"uri": path.as_uri()}
            actions = self.client.request(
                "textDocument/codeAction", textDocument=item, range=finding["range"]
            )
            fixed, suppressed, wholly = (
                edited(self.client.texts[path], each["edit"]["changes"][item["uri"]])
                for each in actions
            )
            self.assertEqual([fixed, wholly], [original, original])
            self.client.open(path, suppressed)
            self.assertEqual(self.marks(path), [])


class Navigation(ServerTest):
    def setUp(self):
        super().setUp()
        self.client.start()

    def test_completion_in_a_recipe(self):
        types = ["build", "link", "run", "test"]
        method = "    def edit(self, spec):\n        "
        for marked, expected in (
            ('    depends_on("zl|', ["zlib", "zlib-api"]),
            ('    depends_on("zlib@1.2:|")', ["1.3", "1.2"]),
            ('    depends_on("zlib@1.3 +|")', ["shared", "optimize"]),
            ('    depends_on("zlib cxxstd=|")', ["14", "17"]),
            ('    depends_on("zlib", when="~|', ["fast"]),
            ('    conflicts("+fast ^hdf5 api=v1,|")', ["v1", "v2"]),
            ('    requires("%c=ll|")', ["llvm"]),
            ('    conflicts("+fast", msg="+|")', []),
            ('    conflicts("%|")', ["apple-clang", "clang", "gcc", "llvm"]),
            ('    depends_on("zlib", type=|)', [*(f'"{t}"' for t in types), '("build", "run")']),
            ('    depends_on("zlib", type="|', types),
            ('    depends_on("zlib", type=("build", "|"))', types),
            ('    depends_on("hdf5")\n' + method + 'self.spec["h|"]', ["hdf5"]),
            (method + 'self.spec["openb|"]', []),
            (
                '    depends_on(\n        f"zlib +|\n        when="+fast",\n    )',
                ["shared", "optimize"],
            ),
            ('    with when("~|', ["fast"]),
            (method + 'if spec.variants["mode"].value == "|', ["a", "b"]),
            (method + 'return [\n            f(when="+|")\n            g(),\n        ]', ["fast"]),
            (method + 'spec["hdf5"].satisfies("+|")', ["ipo", "mpi"]),
            (method + 'return "mode=|" in spec', ["a", "b"]),
            (method + 'self.define_from_variant("A", "|")', ["build_system", "fast", "mode"]),
        ):
            self.assertEqual(self.labels(marked), expected, marked)

    def test_completion_of_a_patch(self):
        self.assertEqual(self.labels('    patch("|'), ["mend.patch"])

    def test_completion_in_yaml(self):
        packages = "spack:\n  packages:\n    "
        for marked, expected in (
            ("spack:\n  specs:\n  - zlib@|", ["1.3", "1.2"]),
            ("spack:\n  specs: [app, 'hdf5 ^zlib +|", ["shared", "optimize"]),
            (packages + "openb|", ["openblas"]),
            (packages + "lib:\n      require:\n      - mode=|", ["a", "b"]),
            (packages + "mpi:\n      require: |", ["mpich", "openmpi"]),
            (packages + "all:\n      providers:\n        mpi: [|]", ["mpich", "openmpi"]),
            (packages + "cmake:\n      version: [|]", ["3.30", "3.16"]),
            ("spack:\n  view: |", []),
        ):
            self.assertEqual(self.labels(marked, self.yaml), expected, marked)

    def test_every_place_of_a_half_typed_file_gets_an_answer(self):
        chance = random.Random(2)
        endings = ["", '"', '"""', "\\", "^[", "\r\n", "😀"]
        for path in (self.lib, self.yaml):
            for _ in range(30):
                text = path.read_text()[: chance.randrange(len(path.read_text()))]
                self.client.open(path, text + chance.choice(endings))
                for method in ("completion", "hover", "definition"):
                    for offset in (len(self.client.texts[path]), chance.randrange(len(text) + 1)):
                        self.assertNotIn("code", self.client.ask(method, path, offset) or [], text)

    def test_hover(self):
        for marked, expected in (
            ('    depends_on("zl|ib")', "zlib\n\nA package.\n\nVersions: 1.3, 1.2"),
            ('    depends_on("m|pi")', "mpi is a virtual\n\nProviders: mpich, openmpi"),
            ('    depends_on("cmake@3.2|0:")', "cmake@3.20: matches 3.30"),
            ('    conflicts("+fa|st")', "fast: Go faster\nDefault: True\nValues: False, True"),
            ('    conflicts("mo|de=b")', "mode: How\nDefault: a\nValues: a, b\nOnly when: +fast"),
            ("    # spacklint: ignore[weak-che|cksum]", "weak-checksum: "),
        ):
            self.assertTrue(
                self.ask("hover", marked)["contents"]["value"].startswith(expected), marked
            )

    def test_definition(self):
        for marked, expected in (
            ('    depends_on("zl|ib")', ("zlib", "Zlib")),
            ('    depends_on("zlib+sh|ared")', ("zlib", "shared")),
            ('    depends_on("zlib@1.|2")', ("zlib", "1.2")),
            ('    patch("me|nd.patch")', ("lib", "")),
        ):
            self.assertEqual(self.targets(self.ask("definition", marked)), [expected], marked)
        heir = "from spack_repo.demo.packages.lib.package import Lib\nclass App(L|ib):\n    pass"
        self.assertEqual(self.targets(self.ask("definition", heir, self.app)), [("lib", "Lib")])

    def test_references(self):
        self.client.open(self.app)
        at = self.client.texts[self.app].index("lib+")
        found = self.targets(self.client.ask("references", self.app, at))
        self.assertEqual(found, [("app", "lib"), ("lib", "Lib"), ("demo", "lib")])
        found = self.targets(self.client.ask("references", self.app, at + 5))
        self.assertEqual([name for name, _ in found], ["app", *["lib"] * 4, "demo"])

    def test_rename_edits_every_use_and_names_the_others(self):
        self.lib.write_text(
            self.lib.read_text().replace("else []", 'else self.with_or_without("fast")')
        )
        self.client.open(self.app)
        at = self.client.texts[self.app].index("fast")
        changes = self.client.ask("rename", self.app, at, newName="quick")["changes"]
        for path in (self.app, self.lib, self.yaml):
            expected = (
                path.read_text().replace("+fast", "+quick").replace('t("fast",', 't("quick",')
            )
            self.assertEqual(edited(path.read_text(), changes[path.as_uri()]), expected)
        self.assertIn(
            "packages/lib/package.py:17 (it also names a build option", self.client.warnings[0]
        )
        self.assertIn("already", self.client.ask("rename", self.app, at, newName="mode")["message"])
        foreign = self.ask("rename", '    depends_on("zlib+sh|ared")', newName="dynamic")
        self.assertIn("not spelt out in a recipe of this workspace", foreign["message"])


if __name__ == "__main__":
    unittest.main()
