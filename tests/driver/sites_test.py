"""Sites that lack a repository, are of another era, or hold several stacks."""

import json
import os
import subprocess
import unittest

from checkout import ONE, PROGRAM, TWO, Checkout

STRANGERS = ["quokka", "wombat", "numbat", "bilby", "dunnart"]
TYPO = 'variant("fast", default=True, description="F"); conflicts("+fsat")'
THEIRS = "repo: {namespace: theirs, api: v2.0}"
OLD_IMPORT = "import spack.build_systems.cmake"


class Site(Checkout):
    """`new` and `old` are builtin repositories of Spack 1.x and 0.x."""

    def setUp(self):
        super().setUp()
        self.run_command("git", "rm", "-rq", ".")
        self.write(".gitignore", "/home\n/.builtin\n")
        self.new, self.old = ".builtin/spack_repo/builtin", ".builtin/old"
        self.write(f"{self.new}/repo.yaml", "repo: {namespace: builtin, api: v2.0}")
        self.write(f"{self.old}/repo.yaml", "repo: {namespace: builtin}")
        for root in (self.new, self.old):
            self.recipe(f"{root}/packages/python")
        self.recipe(f"{self.old}/packages/bygone")
        self.recipe(f"{self.new}/packages/recent")
        self.write("site/repo.yaml", "repo: {namespace: site}")

    def recipe(self, folder, body="", head="", base="Package"):
        name = folder.rpartition("/")[2]
        if "spack_repo/" in folder:
            head += "\nfrom spack_repo.builtin.build_systems.generic import Package"
        self.write(
            f"{folder}/package.py",
            f"from spack.package import *\n{head}\n"
            f'class {name.title()}({base}):\n    """Text."""\n'
            f'    version("1.0", sha256="{ONE}", url="https://demo.test/{name}-1.0.tar.gz")\n'
            f"    {body}\n",
        )

    def spacklint(self, *arguments):
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.root / "home")}
        return subprocess.run(
            [PROGRAM, "check", *arguments],
            cwd=self.root,
            env=environment,
            capture_output=True,
            text=True,
        )

    def check(self, *arguments):
        """The rule and the package of each finding that is no note."""
        done = self.spacklint("--output-format=json", *arguments)
        self.assertLess(done.returncode, 2, done.stderr)
        self.status, self.summary = done.returncode, done.stderr
        found = [each for each in json.loads(done.stdout) if each["severity"] != "note"]
        return [(each["rule"], each["package"]) for each in found]


class Causes(Site):
    CAUSE = ("not-checked", "site")

    def depend_on_strangers(self, names=STRANGERS):
        for name in names:
            self.recipe(f"site/packages/on{name}", f'depends_on("{name}")')

    def write_old_recipes(self, root="site", names=("one", "two", "three")):
        for name in names:
            self.recipe(f"{root}/packages/{name}", 'depends_on("bygone")', OLD_IMPORT)

    def test_a_missing_companion_is_said_once_and_a_typo_stays(self):
        self.depend_on_strangers()
        self.recipe("site/packages/app", 'depends_on("pyhton")')
        self.write("spack.yaml", "spack: {specs: [quokka, onwombat]}")
        for _ in ("cold", "warm"):
            found = self.check("--repo", self.old)
            self.assertEqual(found, [("unknown-package", "app"), self.CAUSE])
        self.assertIn("5 packages that none at hand has", self.summary)
        self.assertEqual(self.check("--repo", self.old, "site/packages/onbilby"), [self.CAUSE])
        self.assertEqual(self.status, 1)
        self.assertEqual(len(self.check("--repo", self.old, "--ignore=not-checked", "site")), 6)

    def test_a_short_name_is_a_typo_only_if_it_lacks_a_prefix(self):
        self.depend_on_strangers()
        for name in ("bart", "py-six"):
            self.recipe(f"{self.old}/packages/{name}")
        self.recipe("site/packages/app", 'depends_on("art")')
        self.assertEqual(self.check("--repo", self.old), [self.CAUSE])
        self.recipe("site/packages/app", 'depends_on("six")')
        self.assertEqual(self.check("--repo", self.old), [("unknown-package", "app"), self.CAUSE])

    def test_a_few_unknown_packages_need_a_word_from_the_checkout(self):
        self.depend_on_strangers(STRANGERS[:3])
        self.assertEqual(len(self.check("--repo", self.old)), 3)
        self.write(".gitmodules", '[submodule "a"]\npath = a\nurl = ../their-spack-repo.git\n')
        self.assertEqual(self.check("--repo", self.old), [self.CAUSE])
        self.write(".gitmodules", "")
        self.write("spack.yaml", "spack: {repos: [../theirs], specs: [python]}")
        self.assertEqual(self.check("--repo", self.old), [self.CAUSE])
        self.assertIn("names the repository theirs", self.summary)

    def test_a_change_is_told_of_the_package_that_it_makes_unknown(self):
        self.depend_on_strangers()
        self.commit()
        self.recipe("site/packages/app", 'depends_on("echidna")')
        found = self.check("--repo", self.old, "--since", "HEAD")
        self.assertEqual(found, [("unknown-package", "app")])

    def test_what_a_missing_companion_makes_impossible_is_said_once(self):
        self.depend_on_strangers()
        self.assertEqual(self.check("--repo", self.old, "--extend-select=graph"), [self.CAUSE])

    def test_an_upgrade_names_a_missing_companion(self):
        self.depend_on_strangers()
        self.run_command("git", "-C", ".builtin", "init", "-q")
        self.commit(".builtin")
        self.assertEqual(self.check("--repo", self.old, "--repo-since=HEAD"), [])
        self.assertIn("a repository seems to be missing", self.summary)

    def test_removing_a_version_that_an_old_neighbour_needs_fails(self):
        two = f'version("2.0", sha256="{TWO}")'
        self.recipe("site/packages/app", f'{two}; depends_on("python@:0", when="@:1")')
        self.assertEqual(self.check("--repo", self.old), [])
        self.recipe("site/packages/python")
        self.assertEqual(self.check("--repo", self.old), [("unmatched-version", "app")])

    def test_a_baseline_accepts_the_consequences(self):
        self.depend_on_strangers()
        self.spacklint("--repo", self.old, "--write-baseline", "base.json")
        self.assertEqual(self.check("--repo", self.old, "--baseline", "base.json"), [])
        self.assertEqual(self.status, 0)

    def test_an_old_site_is_told_which_builtin_to_pass(self):
        self.write_old_recipes()
        self.recipe("site/packages/app", TYPO)
        self.assertEqual(self.check("--repo", self.new), [("unknown-variant", "app"), self.CAUSE])
        self.assertIn("builtin repository of Spack 0.x", self.summary)
        self.assertEqual(self.check("--repo", self.new, "site/packages/one"), [self.CAUSE])
        self.assertEqual(self.check("--repo", self.old), [("unknown-variant", "app")])
        self.assertEqual(len(self.check("--repo", self.new, "--spack-version=1.2", "--no-fold")), 7)
        self.assertEqual(self.spacklint("--repo", self.new, "--diff").stdout, "")

    def test_a_site_that_has_begun_to_move_hears_of_each_leftover(self):
        self.write_old_recipes()
        self.recipe("site/packages/app", head="import spack_repo.builtin.packages.python.package")
        self.assertEqual(len(self.check("--repo", self.new, "--no-fold")), 6)

    def test_a_new_site_is_told_that_the_builtin_is_older(self):
        self.write("spack_repo/site/repo.yaml", "repo: {namespace: site, api: v2.0}")
        for name in ("one", "two", "three"):
            self.recipe(f"spack_repo/site/packages/{name}", 'depends_on("recent")')
        self.assertEqual(self.check("--repo", self.old, "spack_repo"), [self.CAUSE])
        self.assertIn("older than the site's Spack", self.summary)

    def test_a_stack_names_its_own_spack(self):
        self.write_old_recipes("stack/repo", ["one"])
        self.write("stack/config.yaml", "spack: {commit: releases/v0.22}")
        self.assertEqual(self.check("--repo", self.new, "stack/repo"), [("not-checked", "one")])
        self.write("stack/config.yaml", "spack: {commit: v1.1.0}")
        self.assertEqual(len(self.check("--repo", self.new, "stack/repo")), 2)

    def test_what_spack_adds_or_a_branch_may_skip_is_no_sign_of_a_missing_repository(self):
        self.depend_on_strangers(STRANGERS[:4])
        self.recipe("site/packages/module", 'extends("python")')
        self.recipe("site/packages/app", 'if os.environ.get("A"): depends_on("x")', "import os")
        self.assertNotIn(self.CAUSE, self.check("--repo", self.old))

    def test_a_class_that_the_site_adds_to_spack_is_said_once(self):
        self.recipe("site/packages/one", base="ScramPackage")
        self.assertEqual(self.check("--repo", self.old), [("undefined-name", "one")])
        self.recipe("site/packages/two", base="ScramPackage")
        self.recipe("site/packages/app", base="Wombat")
        self.assertEqual(self.check("--repo", self.old), [("undefined-name", "app"), self.CAUSE])
        self.assertEqual(self.check("--repo", self.old, "site/packages/one"), [self.CAUSE])
        self.assertEqual(self.status, 1)

    def test_what_recipes_without_a_repo_yaml_may_supply_is_said_once(self):
        self.recipe("site/packages/one", 'depends_on("python@2.0")')
        self.recipe("site/packages/two", 'depends_on("quokka")')
        self.recipe("site/packages/app", 'depends_on("bygone@2.0")')
        self.assertEqual(len(self.check("--repo", self.old)), 3)
        for name in ("python", "quokka"):
            self.recipe(f"backports/packages/{name}")
        self.assertEqual(self.check("--repo", self.old), [("unmatched-version", "app"), self.CAUSE])
        self.assertEqual(self.check("--repo", self.old, "site/packages/one"), [self.CAUSE])

    def test_another_commit_of_the_builtin_repository_is_said_once(self):
        def pin(ref, specs="python+one, python+two, python+three"):
            repos = f"{{builtin: {{git: 'https://demo.test/a.git', tag: {ref}}}}}"
            self.write("spack.yaml", f"spack: {{repos: {repos}, specs: [{specs}]}}")
            return self.check("--repo", self.new, "--no-fold")

        git = ("git", "-C", ".builtin", "-c", "user.name=t", "-c", "user.email=t@t.test")
        self.run_command(*git, "init", "-q")
        for tag in ("earlier", "later"):
            self.run_command(*git, "commit", "--allow-empty", "-qm", tag)
            self.run_command(*git, "tag", tag)
        self.assertEqual(pin("earlier"), [("not-checked", "spack.yaml")])
        self.assertEqual((self.summary.count("pins the builtin"), self.status), (1, 1))
        self.assertEqual(pin("earlier", "python+one"), [("unknown-config-variant", "spack.yaml")])
        self.assertEqual(pin("earlier", "python"), [])
        self.assertIn("pins the builtin repository at earlier", self.summary)
        self.assertEqual(len(pin("later")), 3)
        self.assertNotIn("pins the builtin", self.summary)

    def test_a_branch_pins_the_builtin_repository_only_in_a_fork(self):
        for owner, is_pinned in (("spack", False), ("fork", True)):
            builtin = f"{{git: 'https://demo.test/{owner}/spack-packages', branch: next}}"
            self.write("spack.yaml", f"spack: {{repos: {{builtin: {builtin}}}, specs: [python]}}")
            self.assertEqual(self.check("--repo", self.new), [])
            self.assertEqual("pins the builtin repository at next" in self.summary, is_pinned)

    def test_a_warning_that_was_copied_from_the_builtin_recipe_is_a_note(self):
        copied = 'depends_on("python", when="platform=win32")'
        self.recipe(f"{self.old}/packages/bygone", f"{copied}\n    {TYPO}")
        own = copied.replace("win32", "macos")
        self.recipe("site/packages/bygone", f"{copied}\n    {TYPO}\n    {own}")
        found = [("unknown-variant", "bygone"), ("unknown-architecture", "bygone")]
        for _ in ("cold", "warm"):
            self.assertEqual(self.check("--repo", self.old), found)
        self.write("spacklint.toml", '[severity]\nunknown-architecture = "warning"\n')
        self.assertEqual(len(self.check("--repo", self.old)), 3)

    def test_an_environment_that_many_recipes_do_not_fit_is_said_once(self):
        def check(names):
            self.write("spack.yaml", f"spack: {{specs: [pyhton, {', '.join(names)}]}}")
            return [rule for rule, _ in self.check("--repo", self.old)]

        self.assertEqual(check([*STRANGERS[:3], "python+fast"]).count("not-checked"), 0)
        found = check([*STRANGERS[:4], "python+fast"])
        self.assertEqual(sorted(found), ["not-checked", "unknown-config-package"])
        self.assertIn("lack what it asks of 5 packages", self.summary)
        self.assertEqual(self.status, 1)
        external = "{buildable: false, externals: [{spec: bygone@1.0, prefix: /usr}]}"
        self.write("scope/packages.yaml", f"packages: {{python: {external}}}")
        self.assertIn("invalid-external", check([*STRANGERS[:4], "python+fast"]))
        for number in range(4):
            self.write(f"fits{number}/spack.yaml", "spack: {specs: [python]}")
        self.assertNotIn("not-checked", check([*STRANGERS[:4], "python+fast"]))

    def test_a_provider_that_the_site_names_twice_is_its_choice(self):
        for name in ("mpich", "openmpi"):
            self.recipe(f"{self.old}/packages/{name}", 'provides("mpi")')
        self.recipe("site/packages/one", 'depends_on("mpich")')
        self.recipe("site/packages/two", 'depends_on("openmpi")')
        self.assertEqual(len(self.check("--repo", self.old)), 2)
        self.recipe("site/packages/two", 'depends_on("mpich")')
        self.assertEqual(self.check("--repo", self.old, "site/packages/one"), [])

    def test_types_that_three_recipes_leave_out_are_the_habit_of_the_site(self):
        self.recipe(f"{self.old}/packages/cmake")
        for name in ("one", "two"):
            self.recipe(f"site/packages/{name}", 'depends_on("cmake")')
        self.assertEqual(len(self.check("--repo", self.old)), 2)
        self.recipe("site/packages/three", 'depends_on("cmake")')
        self.assertEqual(self.check("--repo", self.old, "site/packages/one"), [])

    def test_recipes_that_are_set_aside_get_notes_unless_they_are_named(self):
        self.recipe("site/packages/app")
        for folder in ("site/retired", "elsewhere"):
            self.recipe(f"{folder}/one", TYPO)
            self.recipe(f"{folder}/two")
        self.assertEqual(len(self.check("--repo", self.old)), 1)
        self.assertEqual(self.check("--repo", self.old, "site"), [])
        self.assertIn("Spack does not load", self.spacklint("--repo", self.old, "site").stdout)
        for named in ("site/retired", "site/retired/one/package.py"):
            self.assertEqual(self.check("--repo", self.old, named), [("unknown-variant", "one")])

    def test_a_fault_in_a_callback_that_never_runs_is_a_note(self):
        body = 'def install(self, spec, prefix): pass\n    @run_before("{}")\n    def move(self):'
        for phase, rule in (("build", "unknown-phase"), ("install", "unbound-local")):
            self.recipe("site/packages/one", body.format(phase) + "\n        to = to + 'x'")
            self.assertEqual(self.check("--repo", self.old), [(rule, "one")])
        shared = "\n        self.patch()\n    def patch(self):\n        to = to + 'x'"
        self.recipe("site/packages/one", body.format("build") + shared)
        self.assertIn(("unbound-local", "one"), self.check("--repo", self.old))

    def test_a_fault_in_a_test_that_spack_1_never_runs_is_a_note(self):
        root = "spack_repo/lab"
        self.write(f"{root}/repo.yaml", "repo: {namespace: lab, api: v2.0}")
        body = 'def install(self, spec, prefix): {}\n    def test(self): self.run_test("one")'
        self.recipe(f"{root}/packages/one", body.format("pass"))
        self.assertEqual(self.check("--repo", self.new, root), [("deprecated-api", "one")])
        self.recipe(f"{root}/packages/one", body.format("self.test()"))
        self.assertIn(("unknown-attribute", "one"), self.check("--repo", self.new, root))

    def test_a_leftover_fails_only_the_change_that_leaves_it(self):
        self.recipe("site/packages/one")
        self.commit()
        self.write("site/packages/one/old.patch", "")
        self.write("site/packages/gone/old.patch", "")
        self.run_command("git", "add", "site")
        self.assertEqual(self.check("--repo", self.old), [])
        found = [("missing-recipe", "gone"), ("unused-patch-file", "one")]
        self.assertEqual(self.check("--repo", self.old, "--staged"), found)
        self.write("site/packages/gone/pacakge.py", "")
        self.assertEqual(self.check("--repo", self.old), found[:1])

    def test_a_stale_test_or_preference_is_a_leftover_and_a_typo_is_none(self):
        method = 'variant("fast", default=True, description="F")\n'
        method += '    def install(self, spec, prefix): return "{}" in spec'
        preference = "packages: {{one: {{variants: '{}'}}}}"
        self.commit()
        for variant, count in (("+movies", 0), ("+fsat", 2)):
            self.recipe("site/packages/one", method.format(variant))
            self.write("packages.yaml", preference.format(variant))
            self.run_command("git", "add", ".")
            self.assertEqual(len(self.check("--repo", self.old)), count)
            self.assertEqual(len(self.check("--repo", self.old, "--staged")), 2)

    def test_a_stated_spack_does_not_hide_a_companion_that_most_recipes_need(self):
        self.depend_on_strangers()
        self.assertEqual(self.check("--repo", self.old, "--spack-version=0.23"), [self.CAUSE])
        for name in STRANGERS:
            self.recipe(f"site/packages/beside{name}")
        self.assertEqual(len(self.check("--repo", self.old, "--spack-version=0.23")), 5)

    def test_three_recipes_with_one_placeholder_are_templates(self):
        self.recipe("site/packages/app", "TODO")
        self.recipe("site/packages/listed", "tags = [\n        XDEPENDSX\n    ]")
        self.recipe("site/packages/one", "XDEPENDSX")
        self.assertEqual(len(self.check("--repo", self.old)), 3)
        for name in ("two", "three"):
            self.recipe(f"site/packages/{name}", "XDEPENDSX\n    " + TYPO)
        faulty = [("undefined-name", "app"), ("undefined-name", "listed")]
        self.assertEqual(self.check("--repo", self.old), faulty)
        self.assertEqual(self.check("--repo", self.old, "site/packages/two"), [])
        self.assertIn("must replace XDEPENDSX", self.spacklint("--repo", self.old).stdout)

    def test_a_word_that_lets_a_recipe_load_is_no_placeholder(self):
        for body in ("def patch(self):\n        TODO\n    ", "TODO = 1\n    TODO\n    "):
            for name in ("one", "two", "three"):
                self.recipe(f"site/packages/{name}", body + TYPO)
            self.assertIn(("unknown-variant", "one"), self.check("--repo", self.old))

    def test_dependencies_in_folders_that_spack_passes_over_are_said_once(self):
        root = "spack_repo/site"
        self.write(f"{root}/repo.yaml", "repo: {namespace: site, api: v2.0}")
        self.recipe(f"{root}/packages/one", 'depends_on("py-quokka"); depends_on("wombat")')
        self.write(f"{root}/packages/py-quokka/package.py", "")
        found = self.check("--repo", self.new, f"{root}/packages/one")
        self.assertEqual((found, self.status), ([("unknown-package", "one"), self.CAUSE], 1))
        self.assertIn("folders that Spack passes over", self.spacklint("--repo", self.new).stdout)


class BaseClasses(Site):
    NAME = "common/mixins/base.py"
    MODULE = f"spack_repo/{NAME}"

    def setUp(self):
        super().setUp()
        self.write("spack_repo/common/repo.yaml", "repo: {namespace: common, api: v2.0}")
        self.write("spack_repo/lab/repo.yaml", "repo: {namespace: lab, api: v2.0}")
        head = "from spack_repo.common.mixins.base import Base"
        body = 'variant("extra", default=True, description="E")'
        self.recipe("spack_repo/lab/packages/one", body, head, "Base")

    def base(self, line, path=MODULE):
        self.write(
            path,
            "from spack_repo.builtin.build_systems.generic import Package\n"
            "from spack.package import *\n"
            "class Base(Package):\n"
            '    variant("fast", default=True, description="F")\n'
            f"    def install(self, spec, prefix):\n        {line}\n"
            "class Other(Package):\n    pass\n",
        )

    def test_a_fault_is_found_in_each_class_even_if_only_the_module_is_named(self):
        for line, rule in (
            ("mkdirp(prefx)", "undefined-name"),
            ('mkdirp("lib" + spec.version)', "wrong-type"),
            ('if "+fsat" in spec: mkdirp(prefix)', "unknown-variant"),
            ('if spec.satifies("@1"): pass', "misspelled-name"),
        ):
            self.base(line)
            for path in (".", "spack_repo/common", self.MODULE):
                self.assertEqual(self.check("--repo", self.new, path), [(rule, self.NAME)], line)
        self.assertIn("Checked 1 module of base classes: 1 error", self.summary)

    def test_what_a_subclass_may_supply_is_no_fault(self):
        self.base(
            'if "+extra" in spec or "+cuda" in spec: copy(self.binary, spec["zlib"].prefix)\n'
            "        print(*self.targets())\n    def targets(self): pass"
        )
        self.assertEqual(self.check("--repo", self.new), [])
        self.assertIn("do not depend on a subclass", self.spacklint("--repo", self.new).stdout)

    def test_a_change_is_told_only_of_its_own_faults(self):
        self.base("mkdirp(prefx)")
        self.commit()
        self.base("mkdirp(prefx); mkdirp(stagee)")
        found = self.check("--repo", self.new, "--since=HEAD")
        self.assertEqual(found, [("undefined-name", self.NAME)])

    def test_a_merge_is_not_blamed_for_a_fault_of_the_other_branch(self):
        self.base("pass")
        self.commit()
        self.run_command("git", "checkout", "-qb", "theirs")
        self.base("mkdirp(prefx)")
        self.commit()
        self.run_command("git", "checkout", "-q", "-")
        git = ("git", "-c", "user.name=t", "-c", "user.email=t@t.test")
        self.run_command(*git, "merge", "-q", "--no-commit", "--no-ff", "theirs")
        self.assertEqual(self.check("--repo", self.new), [("undefined-name", self.NAME)])
        self.assertEqual(self.check("--repo", self.new, "--staged"), [])

    def test_a_module_that_moves_keeps_its_old_faults(self):
        self.base("pass")
        self.base("mkdirp(prefx)", "spack_repo/common/mixins/spare.py")
        self.commit()
        self.run_command("git", "-C", "spack_repo/common/mixins", "mv", "spare.py", "moved.py")
        self.assertEqual(self.check("--repo", self.new, "--staged"), [])

    def test_a_change_to_a_subclass_may_break_a_module_that_it_does_not_edit(self):
        self.base('if "+fasts" in spec: mkdirp(prefix)')
        head = "from spack_repo.common.mixins.base import Base"
        body = 'variant("fasts", default=True, description="F")'
        self.recipe("spack_repo/lab/packages/one", body, head, "Base")
        self.assertEqual(self.check("--repo", self.new), [])
        self.commit()
        self.recipe("spack_repo/lab/packages/one", "", head, "Base")
        found = self.check("--repo", self.new, "--since=HEAD")
        self.assertEqual(found, [("unknown-variant", self.NAME)])

    def test_a_module_that_cannot_load_fails_by_itself(self):
        self.base('pass\n    depends_on("python", typ="build")')
        found = self.check("--repo", self.new, self.MODULE)
        self.assertEqual(found, [("unknown-keyword", self.NAME)])

    def test_a_module_or_its_folder_may_be_a_link(self):
        self.base("mkdirp(prefx)", "lib/mixins/base.py")
        (self.root / "spack_repo/common/mixins").symlink_to("../../lib/mixins")
        for name, target in (("loop", "."), ("up", "../.."), ("out", self.root.parent)):
            (self.root / "spack_repo/common" / name).symlink_to(target)
        (self.root / "spack_repo/common/one.py").symlink_to("../../lib/mixins/base.py")
        found = [("undefined-name", self.NAME), ("undefined-name", "common/one.py")]
        self.assertEqual(self.check("--repo", self.new), found)

    def test_the_dependencies_of_a_module_count_towards_a_missing_companion(self):
        self.base("pass" + "".join(f'\n    depends_on("{name}")' for name in STRANGERS))
        for name in ("one", "two", "three"):
            head = "from ...mixins.base import Base"
            self.recipe(f"spack_repo/common/packages/{name}", "", head, "Base")
        self.assertEqual(
            self.check("--repo", self.new, "spack_repo/common"), [("not-checked", "common")]
        )

    def test_a_helper_counts_only_if_its_recipe_imports_it(self):
        self.base("pass")
        self.base("mkdirp(prefx)", "spack_repo/lab/packages/two/helper.py")
        for head, found in (
            ("", []),
            ("from .helper import Base", [("undefined-name", "lab/packages/two/helper.py")]),
        ):
            self.recipe("spack_repo/lab/packages/two", head=head)
            self.assertEqual(self.check("--repo", self.new), found)


class Repeats(Site):
    def depend(self, *names, on="quokka", root="site"):
        for name in names:
            self.recipe(f"{root}/packages/{name}", f'depends_on("{on}")')

    def test_three_findings_of_one_cause_are_one_that_lists_the_others(self):
        self.depend("one", "two")
        self.depend("other", on="wombat")
        self.assertEqual(len(self.check("--repo", self.old)), 3)
        self.depend("three")
        for _ in ("cold", "warm"):
            done = self.spacklint("--output-format=json", "--repo", self.old)
            first, other = json.loads(done.stdout)
            self.assertIn("(the first of 3 such findings, in 3 files)", first["message"])
            self.assertEqual(
                [each["path"] for each in (first, *first["related"], other)],
                [f"site/packages/{name}/package.py" for name in ("one", "three", "two", "other")],
            )
        self.assertEqual(len(self.check("--repo", self.old, "--no-fold")), 4)

    def test_those_of_one_file_get_one_fix_for_all(self):
        tools = ("autoconf", "cmake", "ninja")
        for name in tools:
            self.recipe(f"{self.old}/packages/{name}")
        self.recipe("site/packages/app", "\n    ".join(f'depends_on("{name}")' for name in tools))
        (found,) = json.loads(self.spacklint("--output-format=json", "--repo", self.old).stdout)
        self.assertEqual(len(found["fix"]["edits"]), 3)
        self.assertIn(
            "Fixed 3 findings", self.spacklint("--repo", self.old, "--fix", "--unsafe-fixes").stderr
        )
        self.assertEqual(self.check("--repo", self.old), [])

    def test_the_weak_checksums_of_each_recipe_are_one(self):
        versions = "; ".join(f'version("0.{n}", md5="{str(n) * 32}")' for n in range(3))
        for name in ("one", "two"):
            self.recipe(f"site/packages/{name}", versions)
        expected = [("weak-checksum", "one"), ("weak-checksum", "two")]
        self.assertEqual(self.check("--repo", self.old), expected)
        self.assertEqual(len(self.check("--repo", self.old, "--no-fold")), 6)

    def test_a_baseline_records_each_of_them(self):
        self.depend("one", "two", "three")
        self.spacklint("--repo", self.old, "--write-baseline=accepted.json")
        self.assertEqual(self.check("--repo", self.old, "--baseline=accepted.json"), [])

    def test_those_with_fixes_in_several_files_or_in_a_change_or_in_builtin_stay_apart(self):
        self.commit()
        self.depend("one", "two", "three")
        self.assertEqual(len(self.check("--repo", self.old, "--since=HEAD")), 3)
        self.depend("one", "two", "three", on="Python")
        self.assertEqual(len(self.check("--repo", self.old)), 3)
        self.depend("one", "two", "three", root=self.old)
        self.assertEqual(len(self.check(self.old)), 3)


class Layouts(Site):
    def test_a_repository_is_known_by_the_folder_above_spack_repo(self):
        self.write(".builtin/their-packages/spack_repo/theirs/repo.yaml", THEIRS)
        self.recipe(".builtin/their-packages/spack_repo/theirs/packages/quokka")
        self.write("spack.yaml", "spack: {repos: [/elsewhere/their-packages], specs: [wombat]}")
        self.assertEqual(self.check("--repo", self.new), [])
        found = self.check("--repo", ".builtin/their-packages", "--repo", self.new)
        self.assertEqual(found, [("unknown-config-package", "spack.yaml")])

    def test_a_repository_is_known_in_the_folder_of_an_unpacked_archive(self):
        self.write("spack.yaml", "spack: {repos: [/elsewhere/their-packages], specs: [wombat]}")
        for ending, is_known in (("main", True), ("1.2", True), ("0a1b2c3", True), ("x", False)):
            root = f".builtin/their-packages-{ending}"
            self.write(f"{root}/repo.yaml", "repo: {namespace: theirs}")
            self.recipe(f"{root}/packages/quokka")
            self.assertEqual(bool(self.check("--repo", root, "--repo", self.old)), is_known)

    def test_recipes_without_a_repo_yaml_may_replace_those_that_an_environment_sees(self):
        self.write("spack.yaml", "spack: {specs: [python+fast, bygone+fast]}")
        self.assertEqual(len(self.check("--repo", self.old)), 2)
        self.recipe("backports/packages/python", TYPO.partition(";")[0])
        self.assertEqual(len(self.check("--repo", self.old)), 1)
        self.assertIn("unless the repository backports/", self.spacklint("--repo", self.old).stdout)
        self.recipe("site/packages/python")
        self.assertEqual(len(self.check("--repo", self.old)), 2)

    def test_an_environment_may_rely_on_an_external_in_a_file_that_it_does_not_include(self):
        self.write("spack.yaml", "spack: {specs: [python@2.7, bygone@2.7]}")
        self.assertEqual(len(self.check("--repo", self.old, "--spack-version=0.23")), 2)
        external = "packages:\n  python:\n    externals:\n    - {spec: python@2.7, prefix: /usr}"
        self.write("machine.packages.yaml", external)
        done = self.spacklint("--repo", self.old, "--spack-version=0.23")
        self.assertIn("unless it is used with the externals of machine.packages.yaml", done.stdout)
        self.assertEqual(len(self.check("--repo", self.old, "--spack-version=0.23")), 1)

    def test_an_environment_that_is_used_from_a_copy_may_include_from_the_folder_above(self):
        for name, count in (("ubuntu-spack.yaml", 1), ("spack.yaml", 2)):
            self.write(f"docker/{name}", "spack: {include: [../defaults.yaml, local.yaml]}")
            self.assertEqual(len(self.check("--repo", self.old, f"docker/{name}")), count)

    def test_an_unread_list_of_repositories_may_have_any_package(self):
        for name, count in (("mirrors", 1), ("repos", 0)):
            self.write("spack.yaml", f"spack: {{include: [/site/{name}.yaml], specs: [quokka]}}")
            self.assertEqual(len(self.check("--repo", self.old)), count)

    def test_a_folder_with_only_files_of_other_names_says_why_nothing_was_checked(self):
        self.write("machines/one.packages.yaml", "packages: {python: {buildable: false}}")
        done = self.spacklint("machines")
        self.assertEqual(done.returncode, 2)
        self.assertIn("one.packages.yaml was passed over", done.stderr)

    def test_what_a_hidden_folder_holds_is_named_unless_it_is_a_tools_or_is_read(self):
        self.recipe("site/packages/app")
        for folder in (".gitlab-ci/linux", ".spack-env", ".other"):
            self.write(f"{folder}/spack.yaml", "spack: {specs: [pyhton]}")
        self.run_command("git", "init", "-q", ".other")
        self.write(".ci/repo.yaml", "repo: {namespace: ci}")
        self.recipe(".ci/packages/tool")

        def named(*paths):
            done = self.spacklint("--output-format=json", "--repo", self.old, *paths)
            notes = [each for each in json.loads(done.stdout) if "hidden folder" in each["message"]]
            return [(note["path"], note["details"]["also in"]) for note in notes]

        self.write(f"{self.new}/repo.yaml", "")
        self.assertEqual(named(), [(".ci/repo.yaml", ".gitlab-ci/linux/spack.yaml")])
        self.assertEqual(named(".", ".ci", ".gitlab-ci"), [])

    def test_a_misspelt_name_of_a_section_is_called_so(self):
        self.recipe("site/packages/app")
        self.write("scope/pakcages.yaml", "packages: {python: {buildable: false}}")
        self.check("--repo", self.old)
        self.assertIn("misspell a section's", self.summary)

    def test_a_retired_sibling_supplies_packages_and_overrides_none(self):
        self.recipe(f"{self.old}/packages/python", 'variant("ssl", default=True, description="S")')
        self.recipe("site/packages/app", 'depends_on("python+ssl"); depends_on("quokka")')
        for name, expected in (("old", []), ("other", [("unknown-variant", "app")])):
            self.write(f"{name}/repo.yaml", f"repo: {{namespace: {name}}}")
            self.recipe(f"{name}/packages/python")
            self.recipe(f"{name}/packages/quokka")
            self.assertEqual(self.check("--repo", self.old, "site"), expected)

    def test_a_site_may_keep_its_repository_among_those_of_spack(self):
        for name, package in (("own", "quokka"), ("edges.test", "python")):
            self.write(f"var/spack/repos/{name}/repo.yaml", f"repo: {{namespace: {package}}}")
            self.recipe(f"var/spack/repos/{name}/packages/{package}", TYPO.partition(";")[0])
        self.write("spack.yaml", "spack: {specs: [quokka+fast, python+fast]}")
        done = self.spacklint("--repo", self.old, "--output-format=json", "spack.yaml")
        messages = [each["message"] for each in json.loads(done.stdout)]
        self.assertEqual(messages, ["python has no variant 'fast'"])

    def test_a_spack_between_two_releases_may_be_like_either(self):
        builtin = ".builtin/spack/var/spack/repos/builtin"
        self.write(f"{builtin}/repo.yaml", "repo: {namespace: builtin}")
        self.recipe(f"{builtin}/packages/python", f'version("2.0", sha256="{TWO}")')
        self.write("spack.yaml", "spack: {specs: [python@1.0, python@2.0]}")
        for version, stated, count in (
            ("spack_version_info = (0, 19, 0, 'dev0')", "0.19", 0),
            ("spack_version_info = (0, 19, 0, 'dev0')", "0.20", 1),
            ("spack_version_info = (0, 19, 0)", "0.19", 1),
            ('__version__ = "0.20.0.dev0"', "0.19", 1),
        ):
            self.write(".builtin/spack/lib/spack/spack/__init__.py", version)
            found = self.check("--repo", builtin, "--spack-version", stated)
            self.assertEqual(len(found), count, (version, stated))

    def test_a_prerelease_of_spack_1_may_still_be_like_spack_0(self):
        builtin = ".builtin/spack/var/spack/repos/builtin"
        self.write(f"{builtin}/repo.yaml", "repo: {namespace: builtin}")
        self.recipe(f"{builtin}/packages/compiler-wrapper")
        body = 'variant("commit", default="none", description="C")'
        self.recipe("site/packages/one", body, OLD_IMPORT, "BundlePackage")
        for version, fails in (("1.0.0-alpha.4", False), ("1.0.0.dev0", False), ("1.0.0", True)):
            self.write(".builtin/spack/lib/spack/spack/__init__.py", f'__version__ = "{version}"')
            found = self.check("--repo", builtin, "--spack-version", version)
            self.assertEqual(("reserved-name", "one") in found, fails, version)
            self.assertEqual(("failed-import", "one") in found, fails, version)

    def test_a_prerelease_may_have_its_builtin_repository_below_spack_repo(self):
        builtin = ".builtin/spack/var/spack/repos/spack_repo/builtin"
        self.write(f"{builtin}/repo.yaml", "repo: {namespace: builtin, api: v2.0}")
        self.write(".builtin/spack/lib/spack/spack/__init__.py", '__version__ = "1.0.0.dev0"')
        self.recipe("site/packages/one", "", OLD_IMPORT, "BundlePackage")
        found = self.check("--repo", builtin, "--spack-version", "1.0")
        self.assertNotIn(("failed-import", "one"), found)

    def test_a_wrong_path_of_a_repository_is_named(self):
        for path, count in (("site", 0), ("repos/site", 1)):
            self.write("spack.yaml", f"spack: {{repos: [{path}], specs: [python]}}")
            self.assertEqual(self.check("--repo", self.old), [])
            self.assertEqual(self.summary.count("there is no repository at"), count)

    def test_why_heeds_externals_that_spack_refuses_or_passes_over(self):
        def why(spec):
            entry = f"{{buildable: false, externals: [{{spec: '{spec}', prefix: /usr}}]}}"
            recent = "{externals:: [{spec: recent@1.0, prefix: /usr}]}"
            self.write("spack.yaml", f"spack: {{packages: {{python: {entry}, recent: {recent}}}}}")
            options = ["--no-cache", "--env=.", "--repo", self.new, "--spack-version=1.2"]
            done = subprocess.run(
                [PROGRAM, "why", "python", *options], cwd=self.root, capture_output=True, text=True
            )
            return done.stdout.split()[2].rstrip(":")

        self.assertEqual(why("python@1.0 ^recent@1.0"), "possible")
        self.assertEqual(why("python@1.0 ^recent@2.0"), "undecided")
        self.assertEqual(why("python"), "impossible")

    def test_neighbours_see_and_import_each_other_in_any_folder(self):
        self.recipe("pkgs/base", TYPO.partition(";")[0])
        self.recipe("pkgs/user", 'depends_on("base+fsat")')
        self.recipe("pkgs/heir", 'conflicts("+fsat")', "from spack.pkg.a.base import Base", "Base")
        expected = [("unknown-variant", "heir"), ("unknown-variant", "user")]
        self.assertEqual(self.check("--repo", self.old, "pkgs"), expected)
        self.assertEqual(self.check("--repo", self.old, "pkgs/user"), expected[1:])

    def test_a_copy_of_repo_yaml_among_the_packages_hides_no_recipe(self):
        self.recipe("site/packages/one", TYPO)
        self.write("site/packages/repo.yaml", "repo: {namespace: site}")
        for path in (".", "site", "site/packages", "site/packages/one"):
            self.assertEqual(self.check("--repo", self.old, path), [("unknown-variant", "one")])

    def test_a_recipe_in_a_subfolder_of_a_package_is_named(self):
        self.recipe("site/packages/one")
        self.recipe("site/packages/one/one", TYPO)
        self.assertEqual(self.check("--repo", self.old), [])
        self.assertIn("site/packages/one/one/package.py: this file was not checked", self.summary)

    def test_a_module_at_the_top_of_spack_repo_hides_the_builtin_repository(self):
        self.write("spack_repo/lab/repo.yaml", "repo: {namespace: lab, api: v2.0}")
        self.recipe("spack_repo/lab/packages/one")
        extended = '__path__ = __import__("pkgutil").extend_path(__path__, __name__)'
        for text, rules in (("", ["invalid-repository"]), (extended, [])):
            self.write("spack_repo/__init__.py", text)
            self.assertEqual([rule for rule, _ in self.check("--repo", self.new)], rules)

    def test_packages_may_be_a_link_to_the_root(self):
        self.recipe("site/one", TYPO)
        (self.root / "site/packages").symlink_to(".")
        self.assertEqual(self.check("--repo", self.old), [("unknown-variant", "one")])

    def test_another_tools_builtin_is_not_spacks(self):
        self.write("tool/repo.yaml", "repo: {namespace: builtin, subdirectory: apps}")
        self.write("tool/apps/first/application.py", "")
        self.recipe("site/packages/app", 'depends_on("python")')
        self.assertEqual(self.check(), [])
        self.assertIn("another tool's", self.summary)

    def test_a_link_may_lead_into_a_sibling_and_is_fixed_in_its_own_place(self):
        self.write("forks/repo.yaml", "repo: {namespace: forks}")
        self.recipe("forks/packages/app")
        (self.root / "site/packages").mkdir()
        (self.root / "site/packages/app").symlink_to("../../forks/packages/app")
        self.commit()
        self.recipe("forks/packages/app", TYPO)
        self.assertEqual(self.check("--since", "HEAD"), [("unknown-variant", "app")])
        self.assertEqual(self.check("--fix", "--unsafe-fixes"), [])

    def test_a_link_leads_neither_out_of_the_checkout_nor_into_a_hidden_folder(self):
        for name, target in (("inner", self.root / ".git/config"), ("outer", __file__)):
            (self.root / "site/packages" / name).mkdir(parents=True)
            (self.root / "site/packages" / name / "package.py").symlink_to(os.path.abspath(target))
        expected = [("unreadable-file", "inner"), ("unreadable-file", "outer")]
        self.assertEqual(self.check(), expected)
        self.run_command("git", "add", "-A")
        self.assertEqual(self.check("--staged"), expected)


class Stacks(Site):
    def setUp(self):
        super().setUp()
        for stack, version, builtin in (("early", "0.23", self.old), ("late", "1.2", self.new)):
            self.write(f"{stack}/repo.yaml", f"repo: {{namespace: {stack}}}")
            self.recipe(f"{stack}/packages/{stack}", 'depends_on("bygone")')
            self.settings(stack, f'spack-version = "{version}"', f'repos = ["../{builtin}"]')

    def settings(self, folder, *lines):
        self.write(f"{folder}/spacklint.toml", "\n".join(lines))

    def test_each_folder_takes_its_nearest_settings_whatever_is_named(self):
        files = ["early/packages/early/package.py", "late/packages/late/package.py"]
        for paths in ([], ["early", "late"], ["late", "early"], files, [".", "late"]):
            self.assertEqual(self.check(*paths), [("unknown-package", "late")], paths)
        self.assertEqual(self.check("--isolated"), [])
        self.assertEqual(self.check("--config", "early/spacklint.toml"), [])

    def test_configuration_takes_its_nearest_settings(self):
        self.recipe("late/packages/late")
        for stack in ("early", "late"):
            self.write(f"{stack}/spack.yaml", "spack: {specs: [recent]}")
        self.assertEqual(self.check(), [("unknown-config-package", "early/spack.yaml")])

    def test_fail_on_and_exclude_hold_where_they_are_set(self):
        self.settings("late/packages/late", 'severity = {unknown-variant = "warning"}')
        self.recipe("late/packages/late", TYPO)
        self.settings(".", 'fail-on = "error"')
        self.assertEqual((self.check(), self.status), ([("unknown-variant", "late")], 1))
        self.settings(".", 'exclude = ["late"]')
        self.assertEqual(self.check(), [])

    def test_a_change_cannot_bring_its_own_settings_past_config_from(self):
        self.commit()
        self.recipe("early/packages/early", TYPO)
        self.assertEqual(self.check("--since", "HEAD"), [("unknown-variant", "early")])
        self.settings("early/packages", 'ignore = ["unknown-variant"]')
        self.assertEqual(self.check("--since", "HEAD"), [])
        found = self.check("--since", "HEAD", "--config-from", "HEAD")
        self.assertEqual(found, [("unknown-variant", "early")])

    def test_a_change_of_the_repositories_in_the_settings_is_named(self):
        self.commit()
        for builtin, count in ((self.old, 0), (self.new, 1)):
            self.settings(
                "early", "# Edited.", 'spack-version = "0.23"', f'repos = ["../{builtin}"]'
            )
            self.check("--since", "HEAD")
            self.assertEqual(self.summary.count("the change of `repos`"), count)

    def test_fixes_and_a_baseline_cover_all_parts(self):
        for stack in ("early", "late"):
            self.recipe(f"{stack}/packages/{stack}", TYPO)
        self.spacklint("--write-baseline", "base.json")
        self.assertEqual(self.check("--baseline", "base.json"), [])
        self.assertNotIn("went away", self.summary)
        self.assertEqual(self.check("--fix", "--unsafe-fixes"), [])
        self.assertIn("Fixed 2 findings", self.summary)

    def test_a_folder_with_settings_need_not_be_in_the_index(self):
        self.commit()
        self.settings("untracked")
        self.assertEqual(self.check("--staged"), [])

    def test_settings_alone_are_nothing_to_check(self):
        self.settings("bare/inner")
        self.assertEqual(self.spacklint("bare").returncode, 2)


if __name__ == "__main__":
    unittest.main()
