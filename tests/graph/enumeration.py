"""Decides specs of a plain random repository by trying every graph."""

import itertools

from random_repository import VALUES, Spec


def has(configuration, spec):
    """Whether the version and the variants meet the spec, but for its `^`."""
    version, variants = configuration
    return spec.low <= version <= (spec.high or version) and all(
        variants.get(name) == value for name, value in spec.variants.items()
    )


def configurations_of(package, allows_deprecated):
    for version in package.versions:
        if version in package.deprecated and not allows_deprecated:
            continue
        partial = [{}]
        for name, variant in package.variants.items():
            partial = [
                {**chosen, name: value} if value is not None else chosen
                for chosen in partial
                for value in (VALUES[name] if has((version, chosen), variant.when) else [None])
            ]
        for variants in partial:
            if all(
                sum(has((version, variants), choice) for choice in choices) == 1
                for choices, when in package.requirements
                if has((version, variants), when)
            ):
                yield version, variants


class Enumeration:
    def __init__(self, repository, allows_deprecated):
        self.packages = repository.packages
        self.virtuals = repository.virtuals
        self.configurations = {
            name: list(configurations_of(package, allows_deprecated))
            for name, package in self.packages.items()
        }

    def allows(self, spec):
        candidates = [
            [name for name, package in self.packages.items() if self.conditions(package, virtual)]
            for virtual in self.virtuals
        ]
        return any(
            self.is_valid(spec.name, graph, providers)
            for providers in (dict(zip(self.virtuals, c)) for c in itertools.product(*candidates))
            for graph in self.graphs({}, [spec], providers)
        )

    @staticmethod
    def conditions(package, virtual):
        return [when for specs, when in package.provides if specs[0].name == virtual]

    def provides(self, name, graph, virtual):
        return any(has(graph[name], w) for w in self.conditions(self.packages[name], virtual))

    def needs(self, name, configuration):
        return [spec for spec, when in self.packages[name].needs if has(configuration, when)]

    def graphs(self, graph, waiting, providers):
        """Every way to give a configuration to what is waiting, and to what that needs."""
        if not waiting:
            yield graph
            return
        spec, *rest = waiting
        name = providers.get(spec.name, spec.name)
        for each in [graph[name]] if name in graph else self.configurations[name]:
            larger = {**graph, name: each}
            if has(each, spec) and (name == spec.name or self.provides(name, larger, spec.name)):
                more = [] if name in graph else self.needs(name, each)
                yield from self.graphs(larger, rest + more, providers)

    def is_valid(self, root, graph, providers):
        names = {name: {s.name for s in self.needs(name, each)} for name, each in graph.items()}
        edges = {name: {providers.get(n, n) for n in needed} for name, needed in names.items()}
        # A root that can provide a virtual of the graph has to.
        for virtual in set(providers).intersection(set().union(*names.values())):
            if providers[virtual] != root and self.provides(root, graph, virtual):
                return False
        for name, own in graph.items():
            for spec, when in self.packages[name].conflicts:
                below = spec.below
                sees = not below or (below.name in edges[name] and has(graph[below.name], below))
                if sees and has(own, when) and has(own, spec):
                    return False
        while leaves := {name for name, below in edges.items() if not below}:
            edges = {name: below - leaves for name, below in edges.items() if name not in leaves}
        return not edges


def claims_of(package):
    """What the topic graph asks about, by the spec that it gives as a witness."""
    name = package.name
    claims = {name: Spec(name), **{f"{name}@={v}": Spec(name, v, v) for v in package.versions}}
    for variant in package.variants:
        specs = [Spec(name, variants={variant: value}) for value in VALUES[variant]]
        claims.update({str(spec): spec for spec in specs})
    return claims
