"""Draws a million concepts and prints the commonest.

    python examples/demo.py [FILE]

Without a .dat or .cxt file, it uses the first 100,000 integers and some of their properties.
"""

import sys
import time

import numpy as np

import fcamc


def integers(count: int = 100_000) -> fcamc.Context:
    numbers = np.arange(1, count + 1)
    divisors = np.zeros(count + 1, int)
    for divisor in range(1, count + 1):
        divisors[divisor::divisor] += 1
    properties = {
        "even": numbers % 2 == 0,
        "odd": numbers % 2 == 1,
        "prime": divisors[1:] == 2,
        "composite": divisors[1:] > 2,
        "square": divisors[1:] % 2 == 1,
        "over 12 divisors": divisors[1:] > 12,
        "five digits": (numbers >= 10_000) & (numbers < 100_000),
        **{f"multiple of {k}": numbers % k == 0 for k in (3, 4, 5, 7, 9)},
    }
    return fcamc.Context(np.column_stack(list(properties.values())), numbers, properties)


def main() -> None:
    context = fcamc.read_context(sys.argv[1]) if len(sys.argv) > 1 else integers()
    print(context)

    started = time.perf_counter()
    sample = context.sample(1_000_000, fcamc.Coupling(p_object=0.5), seed=1)
    print(f"{sample}\nThat took {time.perf_counter() - started:.2f} s.\n")

    print(f"{'draws':>7}  {'support':>7}  concept")
    commonest = sample.concepts[np.argsort(-sample.counts, kind="stable")[:22]]
    for concept in commonest:
        if concept not in (context.top, context.bottom):
            draws = sample.counts[sample.concepts.index(concept)]
            intent = ", ".join(map(str, concept.intent))
            examples = ", ".join(map(str, concept.extent[:4]))
            print(f"{draws:7,}  {concept.support:7,}  {intent}  (such as {examples})")


if __name__ == "__main__":
    main()
