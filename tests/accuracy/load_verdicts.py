"""Run by `spack python`: writes why each package of a repository does not load, or null.

spack python load_verdicts.py REPOSITORY OUTPUT
"""

import importlib
import json
import os
import sys
import warnings

import spack.directives_meta
import spack.multimethod
import spack.repo


def forget_unfinished_class():
    """A class body that raised leaves its directives and its blocks to the next class."""
    meta = spack.directives_meta.DirectiveMeta
    meta._directives_to_be_executed = []
    meta._when_constraints_from_context = []
    meta._default_args = []
    spack.multimethod.MultiMethodMeta._locals = None


def verdict(repository, name):
    try:
        repository.get_pkg_class(name)
    except (Exception, SystemExit) as error:
        cause = error.__cause__ or error
        return f"{type(cause).__name__}: {cause}"
    finally:
        forget_unfinished_class()
    return None


root, output = sys.argv[1:]
warnings.simplefilter("ignore")
sys.dont_write_bytecode = True
importlib.import_module("spack.package")
with spack.repo.use_repositories(root, override=False) as path:
    (own,) = (r for r in path.repos if os.path.samefile(r.root, root))
    verdicts = {name: verdict(own, name) for name in own.all_package_names(include_virtuals=True)}
with open(output, "w") as file:
    json.dump(verdicts, file, indent=0)
