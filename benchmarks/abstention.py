"""The share of product pages on which a schema for something else gives no records."""

from corpus import LIST_FAMILIES, documents
from measuring import verdict

import pagesight

LEAST_SHARE = 0.95


def run() -> None:
    products = documents("products")
    for schema in LIST_FAMILIES:
        fooled = [document.path.parent.name for document in products if pagesight.extract(document.render(), schema)]
        share = 1 - len(fooled) / len(products)
        print(
            f"{schema}: no records on {len(products) - len(fooled)} of {len(products)} pages, {share:.1%} "
            f"{verdict(f'{LEAST_SHARE:.0%}', share >= LEAST_SHARE)}",
            *(["records on:", *fooled] if fooled else []),
        )
