"""Each command as a whole process, beside a script that does the same with the API and pandas."""

from collections.abc import Iterator

from habits import python

from .inputs import Input
from .jobs import Job


def jobs(data: Input) -> Iterator[Job]:
    cells, table, copy = (str(data.folder / name) for name in ("a.csv", "b.csv", "c.cxt"))
    data.context.write(cells, "pairs" if data.kind == "sparse" else "cross")
    data.mixed.select_dtypes("number")[: 600 * data.times].to_csv(table, index=False)
    context, least, show = f"fcamc.read_context({cells!r})", data.least_support, "to_csv(stdout)"
    scripts = {
        f"info {cells}": f"print({context})",
        f"convert {cells} {copy}": f"{context}.write({copy!r})",
        f"count {cells} --min-support {least}": f"print({context}.count(min_support={least}))",
        f"concepts {cells} --min-support {least}": (
            f"{context}.concepts(min_support={least}).to_frame().{show}"
        ),
        f"sample {cells} -m uniform -n 10000 --min-support {least}": (
            f"{context}.sample(10000, fcamc.Uniform(), min_support={least}).to_frame().{show}"
        ),
        f"cluster {table} --width 0.6": (
            f"import pandas; found = fcamc.cluster_by_width(pandas.read_csv({table!r}), 0.6); "
            f"pandas.Series(found.labels).{show}"
        ),
    }
    for command, script in scripts.items():
        yield Job(
            f"`fcamc {command.split()[0]}`",
            python("-m", "fcamc", *command.split()),
            python("-c", f"import fcamc; from sys import stdout; {script}"),
        )
