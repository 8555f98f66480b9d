"""From a labelled table to rules, and from a prediction to its reasons.

The table is the wine recognition data that comes with scikit-learn (Forina and others, from the UCI
Machine Learning Repository): chemical analyses of wines from three growers.
"""

from sklearn.datasets import load_wine
from sklearn.model_selection import train_test_split

from fcamc.estimators import JSMClassifier


def main() -> None:
    table, growers = load_wine(return_X_y=True, as_frame=True)
    table = table.rename(columns={"od280/od315_of_diluted_wines": "od_ratio"})
    old, new, known, truth = train_test_split(table, growers, random_state=0)
    model = JSMClassifier(random_state=0).fit(old, known)
    print(f"Right on {model.score(new, truth):.0%} of {len(new)} new wines. The best rules:")
    for grower, rules in model.hypotheses_.groupby("class"):
        best = rules.iloc[0]
        print(f"  grower {grower}, {best.support} for and {best.counter_examples} against:")
        print(f"    {best.rule}")

    reasons = model.explain(new[:1], top=2)
    print(f"Wine {reasons.row[0]} is from grower {reasons.prediction[0]}, because")
    for rule, examples in zip(reasons.rule, reasons.examples, strict=True):
        print(f"  {rule}\n    like wines {sorted(examples)[:3]} and {len(examples) - 3} more")


if __name__ == "__main__":
    main()
