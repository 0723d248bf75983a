#!/usr/bin/env python3
"""Drives `spacklint diff` on small changes to a repository in git."""

import json
import unittest

from checkout import DEMO, LIB, ONE, PROGRAM, THREE, Checkout


class Diff(Checkout):
    def changes(self, *edits, arguments=("--since=HEAD",)):
        """Each change's kind, versions and weight, after pairs of texts were replaced in demo."""
        self.edit(*edits)
        output = self.run_command(PROGRAM, "diff", "--no-cache", "--output-format=json", *arguments)
        return [
            (each["kind"], each["versions"], each["needs_a_look"]) for each in json.loads(output)
        ]

    def test_style_changes_nothing(self):
        line = 'depends_on("lib+a+b", when="@1.1: +zip")'
        block = 'with when("+zip"):\n        depends_on("lib +b +a", when="@1.1:")  # Why.'
        call = "mkdirp(\n            join_path(prefix, 'bin'),\n        )"
        self.assertEqual(
            self.changes((line, block), ('mkdirp(join_path(prefix, "bin"))', call)), []
        )

    def test_a_bound_on_the_wrong_side_reaches_the_old_releases(self):
        bump = ('    version("1.1"', f'    version("2.0", sha256="{THREE}")\n    version("1.1"')
        for condition, versions in (("@2:", ["2.0"]), ("@:2", ["2.0", "1.1", "1.0"])):
            line = ("    patch(", f'    depends_on("lib@1:", when="{condition}")\n    patch(')
            changes = self.changes(bump, line)
            self.assertIn(("dependency", versions, len(versions) > 1), changes)
            self.assertIn(("default-version", ["2.0"], True), changes)
            self.assertEqual(len(changes), 3)

    def test_a_narrower_range_is_one_change(self):
        narrower = ("lib+a+b", "lib@1:+a+b")
        self.assertEqual(self.changes(narrower), [("dependency", ["1.1"], True)])

    def test_what_users_already_have_needs_a_look(self):
        self.assertEqual(self.changes((ONE, THREE)), [("source", ["1.0"], True)])
        default = ("default=True", "default=False")
        self.assertEqual(self.changes(default), [("default-value", ["1.1", "1.0"], True)])
        removal = (f'version("1.0", sha256="{ONE}")', "")
        self.assertEqual(self.changes(removal), [("version-removed", ["1.0"], True)])
        self.assertIn(("source", ["1.1", "1.0"], True), self.changes(("demo.test", "other.test")))
        self.write("packages/demo/fix.patch", "two")
        self.assertEqual(self.changes(), [("patch", ["1.0"], True)])

    def test_code_and_a_recipe_that_cannot_be_read_are_never_called_the_same(self):
        self.assertEqual(self.changes(('"bin"', '"lib"')), [("code", [], False)])
        self.assertIn(("not-compared", [], True), self.changes(("def install", "def (")))

    def test_code_that_runs_when_the_recipe_loads_is_compared(self):
        hooks = [f'@run_after("install")\n    def {name}(self):\n        pass' for name in "ab"]
        pairs = (
            ("", 'os.system("date")'),
            ('maintainers("a")', 'maintainers("b")'),
            (
                'if os.getenv("A"):\n        conflicts("+zip")',
                'if os.getenv("B"):\n        conflicts("+zip")',
            ),
            (
                'if os.getenv("A"):\n        parallel = False',
                'if os.getenv("B"):\n        parallel = False',
            ),
            ('variant("n", default="1", values=int)', 'variant("n", default="1", values=str)'),
            ("from os.path import join as join_path", "from shlex import join as join_path"),
            ("\n\n    ".join(hooks), "\n\n    ".join(reversed(hooks))),
        )
        for old, new in pairs:
            with self.subTest(new):
                imports = ("from spack", "import os\nfrom spack")
                self.edit(imports, ("    patch(", f"    {old}\n    patch("))
                self.commit()
                changes = self.changes(imports, ("    patch(", f"    {new}\n    patch("))
                self.assertIn(("code", [], False), changes)

    def test_a_recipe_that_stops_loading_needs_a_look(self):
        missing = ("\n\n\nclass", "\nfrom spack.package import nothing\n\n\nclass")
        self.assertIn(("unloadable", [], True), self.changes(missing))
        self.assertEqual(self.changes(("class Demo", "class Other")), [("code", [], True)])

    def test_a_file_beside_the_recipe_is_named(self):
        self.write("packages/demo/application.py", "pass\n")
        self.assertEqual(self.changes(), [("file", [], False)])

    def test_a_line_that_another_implies_needs_no_look(self):
        line = ("    patch(", '    depends_on("lib+a", when="@1.1 +zip")\n    patch(')
        self.assertEqual(self.changes(line), [("dependency", ["1.1"], False)])

    def test_an_override_keeps_what_it_inherits(self):
        self.write("site/repo.yaml", "repo: {namespace: site}")
        self.write(
            "site/packages/demo/package.py",
            "from spack.package import *\nfrom spack.pkg.builtin.demo import Demo as Builtin\n\n\n"
            "class Demo(Builtin):\n    parallel = False\n",
        )
        arguments = ["--repo=.", "packages/demo", "site/packages/demo"]
        self.assertEqual(self.changes(arguments=arguments), [("code", [], False)])

    def test_a_dependent_that_loses_a_version_is_named(self):
        self.write("packages/lib/package.py", LIB + '    conflicts("+a", when="+b")\n')
        self.write("packages/demo/package.py", DEMO.replace("@1.1: +zip", "@1.1:"))
        output = self.run_command(PROGRAM, "diff", "--since=HEAD", "--output-format=markdown")
        self.assertRegex(output, r"(?s)^\*\*Worth a second look.*breaks concretization: .*demo")

    def test_two_recipes_are_compared(self):
        self.write("site/repo.yaml", "repo: {namespace: site}")
        self.write(
            "site/packages/lib/package.py", LIB.replace('"a", default=True', '"a", default=False')
        )
        arguments = ["packages/lib", "site/packages/lib"]
        self.assertEqual(self.changes(arguments=arguments), [("default-value", ["1.0"], True)])


if __name__ == "__main__":
    unittest.main()
