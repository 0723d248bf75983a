"""Prints, for each file that standard input names, whether a Spack takes it: `ok` or `refused`.

    PYTHON config_verdicts.py SPACK_ROOT

Only Spack's YAML reader and its schemas are used.
"""

import os
import sys
import warnings

LIBRARY = sys.argv[1] + "/lib/spack"
sys.path[:0] = [LIBRARY, LIBRARY + "/external", LIBRARY + "/external/_vendoring"]

import spack.config  # noqa: E402
import spack.schema.env  # noqa: E402
import spack.util.spack_yaml  # noqa: E402


def is_taken(path):
    sections = getattr(spack.config, "SECTION_SCHEMAS", None) or spack.config.section_schemas
    name = os.path.basename(path)[: -len(".yaml")]
    load = getattr(spack.util.spack_yaml, "load_config", spack.util.spack_yaml.load)
    try:
        with open(path, encoding="utf-8") as file:
            data = load(file)
        if data and name in ("spack", *sections):
            spack.config.validate(data, sections.get(name, spack.schema.env.schema))
    except (Exception, SystemExit):
        return False
    return True


warnings.simplefilter("ignore")
for line in sys.stdin:
    print("verdict:", "ok" if is_taken(line.rstrip("\n")) else "refused")
