"""Random environments over a random repository: compilers, externals, requirements and options."""

import random

from random_repository import TOOLS, RandomRepository, Spec

SECOND_COMPILER = """from spack_repo.builtin.build_systems.compiler import CompilerPackage
from spack_repo.builtin.build_systems.generic import Package

from spack.package import *


class Llvm(Package, CompilerPackage):
    has_code = False
    tags = ["compiler"]
    compiler_languages = ["c", "cxx", "fortran"]
    verbose_flags = "-v"
    version("19.1.0")
    variant("flang", default=False, description="Fortran")
    provides("c", "cxx")
    provides("fortran", when="+flang")
"""
# Spack runs each compiler's C program, so every external names one that works.
PROGRAMS = {"c": "/usr/bin/gcc", "cxx": "/usr/bin/g++", "fortran": "/usr/bin/gfortran"}


class RandomSite:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.repository = RandomRepository(seed)
        # Most random repositories rule their roots out by themselves, which tests no setting.
        for package in self.repository.packages.values():
            package.conflicts = [each for each in package.conflicts if self.chance(0.3)]
            kept = [i for i in range(len(package.needs)) if self.chance(0.7)]
            package.needs = [package.needs[i] for i in kept]
            package.types = [package.types[i] for i in kept]
        self.packages = {}
        self.compilers = []
        self.add_compilers()
        for package in self.repository.packages.values():
            self.add_languages(package)
        for package in self.rng.sample(list(self.repository.packages.values()), 2):
            self.add_demand(package)
            self.add_externals(package)
        self.add_compiler_demands()
        roots = [self.root() for _ in range(self.rng.choice([1, 1, 2]))]
        self.roots = list(dict.fromkeys(roots))
        self.settings = {"packages": self.packages, "concretizer": self.concretizer()}

    def chance(self, share):
        return self.rng.random() < share

    def add_compiler(self, name, version, variants, has_fortran):
        programs = {key: path for key, path in PROGRAMS.items() if has_fortran or key != "fortran"}
        external = {"spec": f"{name}@{version} {variants}".strip(), "prefix": "/usr"}
        entry = self.packages.setdefault(name, {"buildable": self.chance(0.5), "externals": []})
        entry["externals"].append({**external, "extra_attributes": {"compilers": programs}})
        self.compilers.append(f"{name}@{version}")

    def add_compilers(self):
        for version in self.rng.sample(["12.2.0", "13.1.0", "13.4.0"], self.rng.choice([1, 1, 2])):
            languages = self.rng.choice(
                ["c,c++,fortran"] * 12 + ["c,c++"] * 2 + ["c,c++,d,fortran"]
            )
            self.add_compiler("gcc", version, f"languages:={languages}", "fortran" in languages)
        if self.chance(0.4):
            has_fortran = self.chance(0.3)
            self.add_compiler("llvm", "19.1.0", "+flang" * has_fortran, has_fortran)

    def compiler(self):
        """Mostly a listed one, by its name, its series or its version."""
        listed = self.rng.choice(self.compilers)
        if self.chance(0.1):
            return self.rng.choice(["gcc@11", "gcc@13", "llvm"])
        return self.rng.choice([listed, listed.split(".")[0], listed.split("@")[0]])

    def add_languages(self, package):
        for language, share in (("c", 0.75), ("cxx", 0.3), ("fortran", 0.2)):
            if self.chance(share):
                package.needs.append(
                    (Spec(language), self.repository.constraint(package, self.chance(0.2)))
                )
                package.types.append(("build",))
        if self.chance(0.12):
            spec = self.rng.choice(["%gcc@:12", "%gcc@13:", "%llvm", "%gcc"])
            package.conflicts.append((spec, self.repository.constraint(package, 1)))
        if self.chance(0.04):
            package.requirements.append(
                ([f"%{self.compiler()}"], self.repository.condition(package))
            )

    def add_demand(self, package):
        one, other, when = (str(self.repository.constraint(package, 1)) or "@1:" for _ in range(3))
        forms = [{"require": one}, {"conflict": [one]}, {"require": [{"spec": one, "when": when}]}]
        forms += [{"require": [{policy: [one, other]}]} for policy in ("one_of", "any_of")]
        forms += [{"require": f"%{self.compiler()}"}, {"prefer": [one]}]
        if self.chance(0.4):
            self.packages[self.rng.choice([package.name] * 4 + ["all"])] = self.rng.choice(forms)

    def add_externals(self, package):
        if self.chance(0.55):
            return
        externals = []
        for version in self.rng.sample(package.versions + [5], self.rng.choice([0, 1, 1, 1, 2])):
            variants = self.repository.constraint(package, self.rng.randint(0, 1)).variants
            compiler = f" %{self.compiler()}" * self.chance(0.25)
            spec = f"{package.name}@{version} {Spec(variants=variants)}".strip() + compiler
            externals.append({"spec": spec, "prefix": "/usr"})
        entry = self.packages.setdefault(package.name, {})
        entry |= {"buildable": self.chance(0.4), "externals": externals}

    def add_compiler_demands(self):
        if self.chance(0.08):
            self.packages.setdefault("all", {})["require"] = f"%{self.compiler()}"
        for language in ("c", "fortran"):
            if self.chance(0.12):
                self.packages[language] = {
                    self.rng.choice(["require", "prefer"]): [self.compiler()]
                }

    def root(self):
        spec = self.repository.request()
        below, spec.below = spec.below, None
        words = [str(spec)]
        if self.chance(0.25):
            words.append(f"%{self.rng.choice(['', '', 'c=', 'fortran='])}{self.compiler()}")
        if below and self.chance(0.5):
            words.append(f"^{below}" + f" %{self.compiler()}" * self.chance(0.2))
        return " ".join(words)

    def concretizer(self):
        options = {"unify": True}
        if self.chance(0.3):
            name = self.rng.choice([*TOOLS, "default", "fortran"])
            counted = {"max_dupes": {name: self.rng.randint(1, 3)}}
            options["duplicates"] = self.rng.choice(
                [{"strategy": "none"}, {"strategy": "full"}, counted, counted]
            )
        if self.chance(0.15):
            options["compiler_mixing"] = False
        if self.chance(0.1):
            options["externals"] = {"completion": "architecture_only"}
        return options
