"""Small random repositories, as data and as recipes, with specs to ask about them."""

import random
from dataclasses import dataclass, field

VALUES = {"a": (True, False), "b": (True, False), "mode": ("x", "y", "z"), "libs": ("p", "q")}
# Spack allows two nodes of these.
TOOLS = ("cmake", "python")
VIRTUALS = ("netapi", "mathapi")
TYPES = [("build", "link")] * 4 + [("build",)] * 2 + [("run",), ("build", "run")]


@dataclass
class Spec:
    name: str = ""
    low: int = 0
    high: int = 0
    variants: dict = field(default_factory=dict)
    below: "Spec | None" = None
    propagates: bool = False

    def __str__(self):
        parts = [self.name]
        if self.low or self.high:
            parts[0] += f"@{self.low or ''}:{self.high or ''}"
        times = 2 if self.propagates else 1
        for name, value in self.variants.items():
            sign = {True: "+", False: "~"}.get(value)
            parts.append(sign * times + name if sign else f"{name}{'=' * times}{value}")
        if self.below:
            parts.append(f"^{self.below}")
        return " ".join(parts).strip()


@dataclass
class Variant:
    default: object
    when: Spec
    sticky: bool


@dataclass
class Package:
    name: str
    versions: list
    deprecated: set
    variants: dict = field(default_factory=dict)
    # Each of these is a pair of a spec, or a list of them, and a condition.
    needs: list = field(default_factory=list)
    conflicts: list = field(default_factory=list)
    requirements: list = field(default_factory=list)
    provides: list = field(default_factory=list)
    # By the place in `needs`.
    types: list = field(default_factory=list)


class RandomRepository:
    """With `plain`, it keeps to what `enumeration.py` knows: each package has one node."""

    def __init__(self, seed, plain=False):
        self.rng = random.Random(seed)
        self.plain = plain
        names = [f"p{i}" for i in range(self.rng.randint(3, 5))]
        names += [tool for tool in TOOLS if self.rarely(0.4)]
        self.packages = {name: self.declare(name) for name in names}
        self.virtuals = [name for name in VIRTUALS if self.chance(0.4)]
        for name in self.virtuals:
            for provider in self.rng.sample(names[1:], 2):
                self.add_provides(self.packages[provider], name)
        for place, name in enumerate(names):
            self.add_needs(self.packages[name], names[:place], names[place + 1 :])
            self.add_limits(self.packages[name])

    def chance(self, share):
        return self.rng.random() < share

    def rarely(self, share):
        """For what a plain repository never has."""
        return not self.plain and self.chance(share)

    def declare(self, name):
        versions = list(range(1, self.rng.randint(1, 3) + 1))
        package = Package(name, versions, {v for v in versions[:-1] if self.chance(0.15)})
        for variant in ("a", "b", "mode", "libs"):
            if self.rarely(0.2) if variant == "libs" else self.chance(0.4):
                when = self.constraint(package, 1 if self.chance(0.25) else 0)
                default = self.rng.choice(VALUES[variant])
                package.variants[variant] = Variant(default, when, self.rarely(0.12))
        return package

    def constraint(self, package, size, name=""):
        """Up to `size` things about the package, mostly of those that it has."""
        spec = Spec(name)
        for _ in range(size):
            if package.variants and self.chance(0.55):
                variant = self.rng.choice(list(package.variants))
                spec.variants[variant] = self.rng.choice(VALUES[variant])
                continue
            bound = self.rng.randint(1, len(package.versions) + self.chance(0.06))
            spec.low, spec.high = self.rng.choice([(bound, 0), (0, bound), (bound, bound)])
        return spec

    def condition(self, package):
        return self.constraint(package, self.rng.choice([0, 1, 1, 2]))

    def on_another(self, package):
        """A constraint on any other package or virtual."""
        name = self.rng.choice([n for n in [*self.packages, *self.virtuals] if n != package.name])
        size = self.rng.randint(0, 1)
        return self.constraint(self.packages[name], size, name) if name in self.packages else None

    def virtual_spec(self, name):
        return Spec(name, *self.rng.choice([(2, 0), (0, 1)])) if self.rarely(0.3) else Spec(name)

    def add_provides(self, package, name):
        if package.provides and self.rarely(0.6):
            package.provides[-1][0].append(Spec(name))
        else:
            package.provides.append(([self.virtual_spec(name)], self.condition(package)))

    def add_needs(self, package, earlier, later):
        wanted = [name for name in later for _ in range(2) if self.chance(0.36)]
        wanted += [name for name in earlier if self.chance(0.05)]
        wanted += [name for name in self.virtuals if later and self.chance(0.3)]
        for name in wanted:
            when = self.condition(package)
            # Spack merges the lines of one condition as it loads them, and may refuse the recipe.
            if any(spec.name == name and other == when for spec, other in package.needs):
                continue
            if self.rarely(0.08):
                when.below = self.on_another(package)
            if name in self.packages:
                spec = self.constraint(self.packages[name], self.rng.choice([0, 1, 1, 2]), name)
            else:
                spec = self.virtual_spec(name)
            package.needs.append((spec, when))
            types = [("test",)] * self.rarely(0.05) + [()] * (name == "python" and self.chance(0.4))
            package.types.append(self.rng.choice(types or TYPES))

    def add_limits(self, package):
        for _ in range(self.rng.choice([0, 0, 1, 1, 2])):
            spec = self.constraint(package, 1)
            if self.chance(0.4) and (other := self.on_another(package)):
                spec = other if self.rarely(0.3) else Spec(below=other)
            package.conflicts.append((spec, self.constraint(package, self.rng.randint(1, 2))))
        if self.chance(0.2):
            choices = [self.constraint(package, 1) for _ in range(self.rng.randint(1, 2))]
            if self.rarely(0.25) and (other := self.on_another(package)):
                choices[0] = Spec(below=other)
            if len({str(choice) for choice in choices}) == len(choices):
                package.requirements.append((choices, self.condition(package)))

    def request(self):
        root = self.packages[self.rng.choice(["p0", "p0", "p1"])]
        spec = self.constraint(root, self.rng.randint(0, 2), root.name)
        spec.propagates = self.rarely(0.1)
        if self.rarely(0.3):
            spec.below = self.on_another(root)
        return spec

    def write(self, root, namespace):
        """Makes `root`, whose last parts have to be spack_repo/NAMESPACE."""
        (root / "packages").mkdir(parents=True)
        (root / "repo.yaml").write_text(f"repo:\n  namespace: {namespace}\n  api: v2.0\n")
        for name, package in self.packages.items():
            (root / "packages" / name).mkdir()
            (root / "packages" / name / "package.py").write_text(recipe_of(package))


def call(directive, *arguments, when=None, **keywords):
    if when is not None and str(when):
        keywords["when"] = str(when)
    words = [repr(str(argument)) for argument in arguments]
    return f"{directive}({', '.join(words + [f'{k}={v!r}' for k, v in keywords.items()])})"


def recipe_of(package):
    lines = ['"""A made-up package."""', "has_code = False"]
    if package.name in TOOLS:
        lines += ['tags = ["build-tools"]', "extendable = True"]
    lines += [call("version", v, deprecated=v in package.deprecated) for v in package.versions]
    for name, variant in package.variants.items():
        keywords = {"default": variant.default, "sticky": variant.sticky, "description": name}
        if isinstance(variant.default, str):
            keywords.update(values=VALUES[name], multi=name == "libs")
        lines.append(call("variant", name, when=variant.when, **keywords))
    for (spec, when), types in zip(package.needs, package.types):
        if types:
            lines.append(call("depends_on", spec, when=when, type=types))
        else:
            lines.append(call("extends", spec, when=when))
    lines += [call("conflicts", spec, when=when) for spec, when in package.conflicts]
    lines += [call("requires", *specs, when=when) for specs, when in package.requirements]
    lines += [call("provides", *specs, when=when) for specs, when in package.provides]
    return (
        "from spack_repo.builtin.build_systems.generic import Package\n\n"
        "from spack.package import *\n\n\n"
        f"class {package.name.capitalize()}(Package):\n" + "".join(f"    {s}\n" for s in lines)
    )
