"""What the pages of these tests share: a site around the content, tables, and reading the records back."""

from pathlib import Path

import pagesight

SCHEMAS = Path(__file__).parent / "schemas"

_SITE_CSS = """
@page { size: 1200px 1000px; margin: 30px }
body { margin: 0; font: 15px/1.4 'Liberation Sans', Arial, sans-serif; color: #222 }
body > header { background: #1d3557; color: #fff; padding: 14px 24px; display: flex; gap: 28px }
body > header a { color: #fff; text-decoration: none }
.columns { display: flex; gap: 40px; padding: 8px 24px }
main { flex: 1; min-width: 0 }
aside { width: 190px; font-size: 13px; background: #f3f4f6; padding: 4px 14px; align-self: start }
aside ul { list-style: none; padding: 0 } aside li { margin: 6px 0 }
body > footer { border-top: 1px solid #ccc; margin: 28px 24px; padding-top: 8px; font-size: 12px; color: #666 }
table { border-collapse: collapse } th, td { padding: 4px 10px; text-align: left } tr { break-inside: avoid }
"""
_MENU = ("Home", "About Us", "Latest News", "Archive", "Contact")
_SIDE_BAR = """<aside><h4>Quick Links</h4><ul><li><a href="/a">Frequently Asked Questions</a>
<li><a href="/b">Travel and Accommodation</a><li><a href="/c">Become a Member</a><li><a href="/d">Press Office</a></ul>
<h4>News</h4><ul><li>12 March 2025<br><a href="/e">Our new site is online</a>
<li>3 February 2025<br><a href="/f">Annual report published</a></ul>
<h4>Contact</h4><p>Helen Carter<br>Tel. +44 20 7946 0123<br>Mon–Fri 9:00–17:00</p></aside>"""
_FOOTER = """<footer>© 2019–2025 Northfield Media Ltd · <a href="/p">Privacy Policy</a> · <a href="/t">Terms of Use</a>
<br>Maintained by Peter Lang. Last updated 14 March 2025, 10:42.</footer>"""


def document(body, css="", lang="en", charset="utf-8"):
    declaration = f'<meta charset="{charset}">' if charset else ""
    language = f' lang="{lang}"' if lang else ""
    return f"<!doctype html><html{language}><head>{declaration}<style>{css}</style></head><body>{body}</body></html>"


def site(heading, content, css="", intro="", lang="en", side_bar="right"):
    """The content within a menu, a side bar and a footer, which hold names, dates, times and numbers of their own."""
    menu = "".join(f'<a href="/{index}">{label}</a>' for index, label in enumerate(_MENU))
    main = f"<main><h1>{heading}</h1>{f'<p>{intro}</p>' if intro else ''}{content}</main>"
    columns = {"left": _SIDE_BAR + main, "right": main + _SIDE_BAR, None: main}[side_bar]
    body = f'<header><b>NORTHFIELD</b>{menu}</header><div class="columns">{columns}</div>{_FOOTER}'
    return document(body, _SITE_CSS + css, lang)


def table(heads, rows):
    head = f"<thead><tr>{each('<th>{}</th>', heads)}</tr></thead>" if heads else ""
    body = "".join(f"<tr>{each('<td>{}</td>', row)}</tr>" for row in rows)
    return f"<table>{head}<tbody>{body}</tbody></table>"


def each(template, items):
    """The template filled with each item: by name from a dictionary, and otherwise as its one argument."""
    return "".join(template.format(**item) if isinstance(item, dict) else template.format(item) for item in items)


def read(source, schema):
    rows = pagesight.extract(source, schema=schema).to_dicts()
    return [{field: value for field, value in row.items() if not field.startswith("_")} for row in rows]
