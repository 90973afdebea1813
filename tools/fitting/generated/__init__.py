"""Made-up pages with their right records, which teach the matcher what holds on any site.

A domain (domains.txt, words.txt) and a voice give a listing of values. The listing is laid out as cards, a table or a
PDF inside a site's surroundings, and a user's fields are asked of it. Every choice is seeded by the case's number.
"""

import json
from collections.abc import Callable
from pathlib import Path

from .cases import Case, empty_page, list_page, list_pdf, pdf_weight, single_page
from .chance import Chance
from .domains import Domain, domains
from .reports import report_pdf

__all__ = ["write_cases"]

# For each sort of case: what makes one, and how likely each domain is.
SORTS: dict[str, tuple[Callable[[Chance, Domain], Case], Callable[[Domain], int]]] = {
    "list": (list_page, lambda domain: domain.weight),
    "pdf": (list_pdf, pdf_weight),
    "one": (single_page, lambda domain: domain.weight * bool(domain.builtin)),
    "none": (empty_page, lambda domain: domain.weight),
}
CYCLE = ("list", "pdf", "list", "one", "list", "none", "list", "pdf", "list", "list", "list") * 2 + ("list",)
# Multiples of the golden ratio spread evenly, so that a few hundred cases leave no domain out.
GOLDEN_RATIO = 0.6180339887
REPORT_EVERY = 4  # cases, after which a statistical table is added


def write_cases(folder: Path, count: int = 420) -> None:
    """Write a folder for each case, with its document and its gold.json. A larger count only adds cases."""
    made = dict.fromkeys(SORTS, 0)
    for number in range(count):
        sort = CYCLE[number % len(CYCLE)]
        make, weight = SORTS[sort]
        pool = [domain for domain in domains() for _ in range(weight(domain))]
        domain = pool[int(made[sort] * GOLDEN_RATIO % 1 * len(pool))]
        made[sort] += 1
        _write(folder / f"{number:04}-{sort}-{domain.name}", make(Chance(number), domain))
        if number % REPORT_EVERY == 0:
            _write(folder / f"{number:04}-report", report_pdf(Chance(f"report {number}")))


def _write(target: Path, case: Case) -> None:
    target.mkdir(parents=True, exist_ok=True)
    (target / case.document).write_bytes(case.content)
    (target / "gold.json").write_text(json.dumps(case.gold, ensure_ascii=False, indent=1), encoding="utf-8")
