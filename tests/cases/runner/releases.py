"""Opens the baselines, settings and migration logs of earlier releases, in tests/releases/."""

import json
import shutil
import tempfile
from pathlib import Path

from . import site
from .case import CASES, Case, expand

RELEASES = CASES.parent / "releases"
LOG = "migrate.v1.log"
EVERY_RULE = ["--isolated", "--select", "all"]


def entries_of(baseline):
    return json.loads(baseline.read_text(encoding="utf-8"))["findings"]


def missing(entries, findings):
    found = {finding["fingerprint"] for finding in findings}
    return [entry for entry in entries if entry["fingerprint"] not in found]


def named(entry):
    return f"{entry['rule']} in {entry['package']}"


class Release:
    def __init__(self, program, folder):
        self.program = program
        self.folder = folder
        self.site = Case(folder / "site.repo")
        self.root = program.write(self.site.files("current"))
        self.baseline = folder / "baseline.json"
        # Those of the baseline's findings that the site's settings leave.
        self.chosen = folder / "baseline-under-settings.json"

    def check(self, *arguments):
        return self.program.findings(self.site, ["check", *arguments], self.root)

    def migrate(self, cache, serve_archives):
        """The recipe's text after a migration."""
        files = Case(self.folder / "migration.repo").files("current")
        archives = {path: files.pop(path) for path in list(files) if path.startswith("site/")}
        with site.serving() as server:
            server.files = archives if serve_archives else {}
            url = f"http://127.0.0.1:{server.server_port}"
            root = self.program.write({p: text.replace("<url>", url) for p, text in files.items()})
            options = ["--allow-private", "--retries", "0", "--cache-dir", cache]
            self.program.run(["checksum", "migrate", *options], root)
        return (root / "packages/demo/package.py").read_text(encoding="utf-8")

    def new_cache(self):
        return Path(tempfile.mkdtemp(dir=self.program.scratch))

    def record(self):
        for path, options in ((self.baseline, EVERY_RULE), (self.chosen, [])):
            arguments = ["check", *options, "--write-baseline", path]
            self.program.run_case(self.site, arguments, self.root)
        cache = self.new_cache()
        self.migrate(cache, serve_archives=True)
        shutil.copyfile(cache / "fetch" / LOG, self.folder / LOG)

    def faults_of_baseline(self):
        entries = entries_of(self.baseline)
        _, everything = self.check(*EVERY_RULE)
        _, left = self.check(*EVERY_RULE, "--baseline", self.baseline)
        # Later rules may find more in the same recipes, but what was accepted must stay so.
        for entry in missing(entries, everything):
            yield f"no finding matches the baseline's {named(entry)}"
        if left != missing(everything, entries):
            yield "--baseline does not take away exactly the findings that it holds"

    def faults_of_settings(self):
        chosen = entries_of(self.chosen)
        _, findings = self.check()
        for entry in missing(chosen, findings):
            yield f"the settings no longer select {named(entry)}"
        for entry in missing(entries_of(self.baseline), chosen):
            if not missing([entry], findings):
                yield f"the settings no longer leave out {named(entry)}"
        done, warnings = self.check("packages/mild")
        if done.returncode != 0 or not warnings:
            yield "fail-on no longer lets a warning pass"

    def faults_of_log(self):
        cache = self.new_cache()
        (cache / "fetch").mkdir()
        shutil.copyfile(self.folder / LOG, cache / "fetch" / LOG)
        # The archives are gone from the server, so only the log knows their digests.
        text = self.migrate(cache, serve_archives=False)
        for archive in ("one", "two"):
            if expand(f"<sha256 {archive}>") not in text:
                yield f"{LOG} no longer gives the digest of archive {archive}"


def run(program):
    failures = []
    for folder in sorted(RELEASES.iterdir()):
        release = Release(program, folder)
        faults = *release.faults_of_baseline(), *release.faults_of_settings()
        failures += [f"release {folder.name}: {x}" for x in (*faults, *release.faults_of_log())]
    return failures
