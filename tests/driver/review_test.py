#!/usr/bin/env python3
"""Shows where the topic `review` is on, and how a report offers fixes to a reviewer."""

import json
import unittest

from checkout import LIB, ONE, PROGRAM, Checkout

PADDED = ("lib+a+b", "lib@:1.99+a+b")


class Review(Checkout):
    def check(self, *arguments):
        return self.run_command(PROGRAM, "check", "--no-cache", "--isolated", *arguments)

    def notes(self, *arguments):
        findings = json.loads(self.check("--output-format=json", *arguments))
        return {(each["package"], each["rule"]) for each in findings}

    def test_the_topic_is_on_only_for_a_change(self):
        self.edit(PADDED)
        self.assertEqual(self.notes("--since=HEAD"), {("demo", "padded-range")})
        self.assertNotIn(("demo", "padded-range"), self.notes())
        self.assertIn(("demo", "padded-range"), self.notes("--extend-select=review"))
        self.run_command("git", "add", "-A")
        self.assertEqual(self.notes("--staged"), {("demo", "padded-range")})

    def test_a_choice_of_rules_switches_it_off(self):
        self.edit(PADDED)
        self.assertEqual(self.notes("--since=HEAD", "--ignore=review"), set())
        self.assertEqual(self.notes("--since=HEAD", "--select=names"), set())

    def test_an_old_slip_is_noted_once_its_line_is_edited(self):
        self.edit(PADDED)
        self.commit()
        self.edit(PADDED, ('"bin"', '"lib"'))
        self.assertEqual(self.notes("--since=HEAD"), set())
        self.edit(PADDED, ("@1.1: +zip", "+zip"))
        self.assertEqual(self.notes("--since=HEAD"), {("demo", "padded-range")})

    def test_only_a_new_recipe_is_asked_for_its_metadata(self):
        self.edit(("(Package)", "(Package, object)"))
        self.write("packages/fresh/package.py", LIB.replace("Lib", "Fresh").replace(ONE, "4" * 64))
        notes = self.notes("--since=HEAD")
        self.assertIn(("fresh", "missing-metadata"), notes)
        self.assertNotIn(("demo", "missing-metadata"), notes)

    def test_removing_a_version_offers_to_remove_what_served_it(self):
        line = ("    patch(", '    depends_on("lib~a", when="@:1.0")\n    patch(')
        self.edit(line)
        self.commit()
        self.edit(line, (f'    version("1.0", sha256="{ONE}")\n', ""))
        self.assertIn(("demo", "dead-code"), self.notes("--since=HEAD"))
        self.check("--since=HEAD", "--fix", "--unsafe-fixes")
        self.assertNotIn("lib~a", (self.root / "packages/demo/package.py").read_text())

    def test_markdown_gives_a_fix_as_a_suggestion(self):
        self.edit(PADDED)
        self.assertIn(
            "packages/demo/package.py, line 12: the nines in :1.99 are needless, since "
            "@:1 already includes every 1.x\n```suggestion\n"
            '    depends_on("lib@:1+a+b", when="@1.1: +zip")\n```\n',
            self.check("--since=HEAD", "--output-format=markdown"),
        )

    def test_two_fixes_of_one_line_share_a_suggestion(self):
        self.edit(PADDED, ("@1.1: +zip", "@1.1:1.99 +zip"))
        report = self.check("--since=HEAD", "--output-format=markdown")
        self.assertEqual(report.count("```suggestion"), 1)
        self.assertIn('suggestion\n    depends_on("lib@:1+a+b", when="@1.1:1 +zip")\n', report)


if __name__ == "__main__":
    unittest.main()
