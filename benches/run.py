"""Times what users call beside its peers, and prints the tables of docs/performance.md.

Name sections on the command line to run only those.
"""

import argparse

import accuracy
import classes
import clusters
import habits
import laws
import listing
import sampling
import structures
import survey

SECTIONS = sampling.SECTIONS | listing.SECTIONS | structures.SECTIONS | clusters.SECTIONS
SECTIONS |= laws.SECTIONS | accuracy.SECTIONS | classes.SECTIONS | habits.SECTIONS
SECTIONS |= survey.SECTIONS

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    sections = parser.parse_args().sections or SECTIONS
    if unknown := set(sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    for section in sections:
        print(f"\n## {section}\n")
        SECTIONS[section]()
