"""From a query to its concept, its refinements and related topics, in a document-term matrix.

The documents are made-up recipes, and their terms are the ingredients.
"""

from collections.abc import Hashable, Iterable

import fcamc

RECIPES = {
    "bread": "flour water yeast salt",
    "bruschetta": "bread tomato garlic basil oil",
    "caprese": "tomato mozzarella basil oil",
    "focaccia": "flour water yeast salt oil",
    "gazpacho": "tomato garlic cucumber oil bread",
    "Greek salad": "tomato cucumber feta onion oil",
    "guacamole": "avocado lime onion chili tomato",
    "hummus": "chickpeas garlic lemon oil",
    "marinara": "tomato garlic basil oil onion",
    "pesto": "basil garlic oil parmesan",
    "pizza": "flour water yeast tomato mozzarella basil oil",
    "salsa": "tomato onion chili lime",
    "shakshuka": "egg tomato onion chili garlic oil",
    "tzatziki": "yogurt cucumber garlic oil",
}
QUERY = ["tomato", "basil"]


def listed(labels: Iterable[Hashable]) -> str:
    return ", ".join(map(str, labels))


def main() -> None:
    index = fcamc.Context.from_transactions({name: text.split() for name, text in RECIPES.items()})
    hits = index.concept(attributes=QUERY)
    print(f"{listed(QUERY)}: {listed(hits.extent)}")
    print(f"All of them also have: {listed(term for term in hits.intent if term not in QUERY)}")

    print("Refinements:")
    for narrower in hits.lower_neighbors():
        added = (term for term in narrower.intent if term not in hits.intent)
        print(f"  + {listed(added)}: {listed(narrower.extent)}")

    # A short walk from the query ends nearby, and needs no lattice however large the index is.
    walks = index.sample(2000, fcamc.Monotonic(3, p_object=0.6, start=hits), seed=1, min_support=2)
    topics = (walks.concepts[at] for at in (-walks.counts).argsort(kind="stable"))
    related = [topic for topic in topics if not (topic <= hits or hits <= topic)]
    print("Related topics:")
    for topic in related[:3]:
        print(f"  {listed(topic.intent)}: {listed(topic.extent)}")


if __name__ == "__main__":
    main()
