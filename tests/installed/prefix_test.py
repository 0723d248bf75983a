"""prefix_test.py SPACKLINT [GROUP]: `prefix` on whole trees, and its rules in `trial build`."""

import gzip
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "cases"))

from runner import installs, recipes  # noqa: E402
from runner.case import expand  # noqa: E402

PROGRAM = str(Path(sys.argv.pop(1)).resolve())
DEMO = "spack_repo/demo/packages/demo/package.py"
PACKAGES = """autoconf automake cmake eigen gdk-pixbuf libogg lz4 meson perl-uri pkgconfig py-cython
py-flit-core zlib""".split()


class Site(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.write("spack_repo/demo/repo.yaml", "repo: {namespace: demo, api: v2.0}")
        self.write(".gitignore", "/opt\n/home\n/system\n")
        self.recipe("demo")
        self.git("init", "-q")

    def write(self, path, content, mode=0o755):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = installs.binary(content) if content.startswith("elf ") else content.encode()
        file.write_bytes(content)
        file.chmod(mode)
        return file

    def recipe(self, name, body=""):
        path, text = recipes.from_class_body(f"recipe {name}(Package)", body, "current")
        self.write(f"spack_repo/demo/{path}", expand(text), 0o644)

    def install(self, spec="demo@1.0", files=None, folder=None):
        """Without `files`, the package has a program that takes libz from the system."""
        folder = folder or "opt/" + spec.partition("@")[0]
        shutil.rmtree(self.root / folder, ignore_errors=True)
        self.write(f"{folder}/.spack/spec.json", installs.spec_json(spec.splitlines()))
        self.write(f"{folder}/.spack/spack-build-out.txt.gz", gzip.compress(b"==> Built\n"))
        self.write("system/libz.so.1", "elf library")
        stray = {"bin/demo": f"elf program needs=libz.so.1 rpath={self.root}/system"}
        for path, content in (stray if files is None else files).items():
            self.write(f"{folder}/{path}", content)
        return self.root / folder

    def git(self, *arguments):
        names = ["-c", "user.name=Test", "-c", "user.email=test@demo.test"]
        subprocess.run(["git", *names, *arguments], cwd=self.root, check=True)

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "Change")

    def spacklint(self, *arguments, status, folder="."):
        done = subprocess.run(
            [PROGRAM, *arguments],
            cwd=self.root / folder,
            env={"PATH": os.environ["PATH"], "HOME": str(self.root / "home")},
            capture_output=True,
            text=True,
            timeout=120,
        )
        self.assertIn(done.returncode, status if isinstance(status, tuple) else [status], done)
        return done

    def findings(self, *arguments, **expected):
        self.done = self.spacklint(*arguments, "--output-format=json", **expected)
        return json.loads(self.done.stdout)

    def rules(self, *arguments, **expected):
        return [each["rule"] for each in self.findings(*arguments, **expected)]

    def messages(self, *arguments, **expected):
        return "\n".join(each["message"] for each in self.findings(*arguments, **expected))


class Trees(Site):
    def test_the_installations_of_a_package_share_one_finding(self):
        self.install(folder="opt/linux/demo-1")
        self.install("demo@2.0", folder="opt/linux/gcc/demo-2")
        (finding,) = self.findings("prefix", "opt", "opt/linux/demo-1", status=1)
        self.assertEqual((finding["path"], finding["details"]["installations"]), (DEMO, "2"))
        self.assertIn("Checked 2 installed packages: 1 warning", self.done.stderr)

    def test_spacks_copy_of_the_recipe_serves_where_no_other_is_at_hand(self):
        prefix = self.install("demo@1.0 namespace=site")
        self.assertIn("is not at hand", self.messages("prefix", "opt", status=1))
        copy = f"{prefix}/.spack/repos/spack_repo/site/packages/demo/package.py"
        self.write(copy, (self.root / DEMO).read_text())
        (finding,) = self.findings("prefix", "opt", status=1)
        self.assertEqual((self.root / finding["path"], finding["fix"]), (Path(copy), None))
        self.write(copy, (self.root / DEMO).read_text() + '    unresolved_libraries = ["libz*"]\n')
        self.assertEqual(self.rules("prefix", "opt", status=0), [])

    def test_a_comment_or_a_baseline_accepts_a_finding(self):
        self.install()
        self.spacklint("prefix", "opt", "--write-baseline=known.json", status=0)
        self.assertEqual(self.rules("prefix", "opt", "--baseline=known.json", status=0), [])
        self.recipe("demo", "# spacklint: ignore-file[system-library]")
        self.assertEqual(self.rules("prefix", "opt", status=0), [])

    def test_a_baseline_keeps_the_entries_of_packages_that_were_not_checked(self):
        self.recipe("other")
        self.install()
        self.install("other@1.0")
        self.spacklint("prefix", "opt", "--write-baseline=known.json", status=0)
        self.spacklint("prefix", "opt/demo", "--write-baseline=known.json", status=0)
        self.assertIn("other", (self.root / "known.json").read_text())

    def test_since_checks_the_packages_whose_recipes_have_changed(self):
        self.recipe("other")
        self.commit()
        self.install()
        self.install("other@1.0")
        self.recipe("other", 'license("MIT")')
        found = self.findings("prefix", "opt", "--since=HEAD", status=1)
        self.assertEqual([each["package"] for each in found], ["other"])
        self.assertIn("1 other package that the change does not touch", self.done.stderr)

    def test_only_the_recipes_around_the_working_directory_are_fixed(self):
        self.install()
        before = (self.root / DEMO).read_text()
        fixing = ["prefix", str(self.root / "opt"), "--fix", "--unsafe-fixes"]
        self.spacklint(*fixing, "--repo", self.root / "spack_repo/demo", status=1, folder="/")
        self.assertEqual((self.root / DEMO).read_text(), before)
        self.assertIn("newer than the installation", self.messages(*fixing, status=0))
        self.assertIn('depends_on("zlib-api")', (self.root / DEMO).read_text())

    def test_what_is_no_installed_package_is_refused(self):
        self.write("opt/some/file", "")
        for arguments, words in [([], "name the prefix"), (["opt"], "holds no"), (["no"], "not a")]:
            self.assertIn(words, self.spacklint("prefix", *arguments, status=2).stderr)

    def test_a_spec_that_cannot_be_read_fails_the_run_and_the_rest_is_checked(self):
        self.install()
        self.write("opt/cut/.spack/spec.json", '{"spec": {')
        self.write("opt/old/.spack/spec.yaml", "spec: []")
        self.write(f"opt/failed-1.0-{'a' * 32}/bin/file", "")
        text = self.messages("prefix", "opt", status=2)
        for words in ("is not JSON", "only a spec.yaml", "has no .spack/spec.json", "libz.so.1"):
            self.assertIn(words, text)

    def test_binaries_and_logs_that_cannot_be_judged_are_named(self):
        whole = installs.binary("elf library needs=libquokka.so")
        files = {
            "lib/cut.so": whole[:2000],
            "lib/sparc.so": whole[:18] + b"\x2b\0" + whole[20:],
            "lib/mac.dylib": b"\xcf\xfa\xed\xfe" + bytes(28),
            "lib/Java.class": b"\xca\xfe\xba\xbe\0\0\0\x34",
            ".spack/spack-build-out.txt.gz": gzip.compress(os.urandom(9000))[:5000],
        }
        prefix = self.install(files=files)
        os.mkfifo(prefix / "lib/pipe.so")
        os.truncate(self.write(prefix / "lib/huge.pc", ""), 1 << 30)
        found = self.findings("prefix", "opt", status=0)
        reasons = {Path(each["path"]).name: each["message"] for each in found}
        expected = {"cut.so": "damaged", "sparc.so": "another kind", "mac.dylib": "macOS"}
        expected |= {"huge.pc": "larger than the limit", "demo": "build log"}
        self.assertEqual(set(reasons), set(expected))
        for name, words in expected.items():
            self.assertIn(words, reasons[name])

    def test_a_damaged_binary_never_stops_a_run(self):
        whole = installs.binary("elf program needs=libz.so.1 uses=inflate rpath=$ORIGIN/../../z")
        used = [at for at, byte in enumerate(whole) if byte]
        choose = random.Random(0)
        files = {}
        for number in range(400):
            damaged = bytearray(whole)
            for _ in range(4):
                damaged[choose.choice(used) + choose.choice([0, 0, -1])] = choose.randrange(256)
            files[f"bin/{number}"] = bytes(damaged)
        self.install("zlib@1.0", {"libz.so.1": "elf library"}, "opt/z")
        self.install("demo@1.0 -> hdf5\nhdf5@1.0 -> zlib\nzlib@1.0", files)
        self.assertIn("is a damaged binary", self.messages("prefix", "opt/demo", status=(0, 1)))

    def test_an_odd_name_stays_text(self):
        prefix = self.install(files={"share/file": ""})
        os.symlink(b"gone\x1b[2J", os.fsencode(prefix) + b"/new\nline\xff")
        self.assertEqual(self.rules("prefix", "opt", status=1), ["broken-link"])
        self.assertNotIn("\x1b", self.spacklint("prefix", "opt", status=1).stdout)

    @unittest.skipUnless(shutil.which("ldd"), "there is no ldd to compare with")
    def test_libraries_are_found_where_the_real_loader_finds_them(self):
        choose = random.Random(0)
        names = ["libone.so.1", "libtwo.so", "libthree.so.3", "libm.so.6"]
        folders = ["$ORIGIN/../lib", "${ORIGIN}/../lib64", f"{self.root}/opt/demo/other/", "/gone"]
        files = {
            f"{folder}/{choose.choice(names)}": "elf library"
            for folder in ["lib", "lib64", "other"] * 2
        }
        native = installs.binary("elf library")
        files["lib/libthree.so.3"] = native[:18] + b"\x2b\0" + native[20:]
        for number in range(12):
            search = f"{choose.choice(['rpath', 'runpath'])}={','.join(choose.sample(folders, 3))}"
            files[f"bin/{number}"] = f"elf program needs={','.join(names)} {search}"
        prefix = self.install(files=files)
        listing = self.spacklint("prefix", "opt", "--list-libraries", status=0).stdout
        for number in range(12):
            ours = re.search(rf"/bin/{number}:\n((?:  .*\n)+)", listing)[1]
            theirs = subprocess.check_output(["ldd", prefix / f"bin/{number}"], text=True, env={})
            pairs = [dict(re.findall(r"(\S+) => (not found|\S+)", text)) for text in (ours, theirs)]
            real = [[os.path.realpath(each[name]) for name in names] for each in pairs]
            self.assertEqual(*real)


class Trials(Site):
    def setUp(self):
        super().setUp()
        self.write(
            "home/spack", f'#!/bin/sh\nexec "{sys.executable}" "{HERE}/stand_in_spack.py" "$@"'
        )

    def plays(self, name, spec, **script):
        script = {"spec": installs.spec_json(spec.splitlines()), "log": "", **script}
        self.write(f"spack_repo/demo/packages/{name}/build.json", json.dumps(script), 0o644)

    def builds(self, spec="demo@1.0", files=None, folder="opt/demo", **script):
        self.plays("demo", spec, folder=str(self.install(spec, files, folder)), **script)

    def trial(self, *arguments, status):
        return self.findings("trial", "build", *arguments, "--spack=home/spack", status=status)

    def test_a_build_with_a_fault_does_not_pass_and_leaves_the_install_tree(self):
        self.builds()
        (finding,) = self.trial("demo", status=1)
        self.assertEqual((finding["rule"], finding["path"]), ("system-library", DEMO))
        self.assertIn("of which 0 passed", self.done.stderr)
        self.assertEqual(list((self.root / "home").glob("**/opt/linux/*")), [])
        self.assertTrue((self.root / finding["related"][0]["path"]).is_file())
        self.builds(files={"bin/demo": "elf program"})
        self.assertEqual(self.trial("demo", status=0), [])
        self.assertIn("of which 1 passed", self.done.stderr)

    def test_a_change_is_not_blamed_for_what_the_base_installs_too(self):
        self.builds(folder="opt/old", refuses=["demo@3.0"])
        self.commit()
        self.builds(folder="opt/new")
        for folder in ("old", "new"):
            (self.root / f"opt/{folder}/older").symlink_to("gone")
        self.assertEqual(self.trial("demo@3.0", "--since=HEAD", status=0), [])
        (self.root / "opt/new/link").symlink_to("gone")
        found = self.trial("demo@3.0", "--since=HEAD", status=1)
        self.assertEqual(["the link link," in each["message"] for each in found], [True])

    def test_a_language_whose_compiler_never_ran_is_reported(self):
        lines = 'depends_on("c", type="build")\ndepends_on("cxx", type="build")  # generated'
        spec = "demo@1.0 -> gcc[c,cxx](build)\ngcc@12 external=/usr"
        files = {"bin/demo": "elf program"}
        calls = "[ccld] /usr/bin/gcc -o demo demo.c\n"
        self.recipe("demo", lines)
        self.builds(spec, files, calls=calls + "[vcheck] /usr/bin/g++ --version\n")
        (finding,) = self.trial("demo", status=1)
        self.assertEqual((finding["rule"], finding["line"]), ("unused-language", 12))
        for more in ("[cc] /usr/bin/g++ -c test\n", "[cc] /usr/bin/gcc -c more.cpp\n"):
            self.builds(spec, files, calls=calls + more)
            self.assertEqual(self.trial("demo", status=0), [])
        # The program was compiled, though never through the wrappers.
        self.builds(spec, files)
        self.assertEqual(self.trial("demo", status=0), [])

    def test_a_failure_is_told_in_the_recipes_terms(self):
        wrapper = "[spack cc]: Error: SPACK_CXX_* variables not set: this usually means a missing"
        cmake = "CMake Error at CMakeLists.txt:4 (find_package):\n  "
        tool = 'add depends_on("{}", type="build")'.format
        library = 'add depends_on("{}")'.format
        helps = {
            f'{wrapper} `depends_on("cxx", type="build")`': tool("cxx"),
            f'{wrapper} `depends_on("", type="build")`': tool("c"),
            "meson.build:1:0: ERROR: Unknown compiler(s): [['gfortran'], ['flang']]": tool(
                "fortran"
            ),
            f"{cmake}CMake 3.17.0 or higher is required.  You are running version 3.16": (
                'add depends_on("cmake@3.17:", type="build", when="@1.0:")'
            ),
            f'{cmake}Could not find a package configuration file\n  provided by "Eigen3" with': (
                library("eigen")
            ),
            f"{cmake}Could NOT find ZLIB (missing: ZLIB_LIBRARY)": library("zlib"),
            'meson.build:9:0: ERROR: Dependency "gdk-pixbuf-2.0" not found': library("gdk-pixbuf"),
            f"--   No package 'lz4' found\n{cmake}A required package was not found": library("lz4"),
            'meson.build:1:0: ERROR: Unknown options: "fooo"': "correct its name",
            "a.c:1:10: fatal error: lz4.h: No such file or directory": library("lz4"),
            "/usr/bin/ld: cannot find -llz4: No such file or directory": library("lz4"),
            "checking for Ogg... no\nconfigure: error: must have Ogg installed!": library("libogg"),
            "configure: error: The pkg-config script could not be found": tool("pkgconfig"),
            "BackendUnavailable: Cannot import 'flit_core.buildapi'": tool("py-flit-core"),
            "/bin/sh: 1: cython: not found": tool("py-cython"),
            "Can't locate URI/Escape.pm in @INC": tool("perl-uri"),
            f"{cmake}Could NOT find CMake": "check the dependency's type",
            "-- Could NOT find ZLIB\na.c:1:1: error: expected ';'": None,
            "a.c:1:10: fatal error: config.h: No such file or directory": None,
            "cc1: fatal error: lz4/made.c: No such file or directory": None,
            "checking for lz4... no\nconfigure: error: this needs C99": None,
        }
        for name in PACKAGES:
            self.recipe(name)
        expected = {}
        for number, (log, advice) in enumerate(helps.items()):
            name = "case" + chr(ord("a") + number)
            self.recipe(name)
            spec = f"{name}@1.0 -> cmake(build)\ncmake@3.16"
            self.plays(name, spec, log=log, error=["ProcessError", "Command exited with status 2"])
            expected[name] = (log, advice)
        found = self.trial(*expected, status=1)
        self.assertEqual(len(found), len(expected))
        for finding in found:
            log, advice = expected[finding["package"]]
            with self.subTest(log):
                self.assertEqual(finding["rule"], "trial-build-failed")
                self.assertEqual(finding["help"] and finding["help"][: len(advice or "")], advice)

    def test_each_of_the_autotools_that_spack_misses_gets_a_line(self):
        error = "Cannot generate configure: missing dependencies: autoconf, automake."
        self.plays("demo", "demo@1.0", error=["RuntimeError", error])
        (finding,) = self.trial("demo", status=1)
        self.assertIn("but does not depend on autoconf, automake", finding["message"])
        self.assertEqual(finding["help"].count("depends_on"), 2)


if __name__ == "__main__":
    unittest.main()
