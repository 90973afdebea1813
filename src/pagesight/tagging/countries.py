"""Countries, by name in common languages and by ISO, IOC and FIFA code."""

import re
from collections.abc import Iterator
from functools import cache

from pagesight.tagging.cldr import table
from pagesight.tagging.lexicon import Lexicon, key_of
from pagesight.tagging.span import Span
from pagesight.tagging.text import on_plain_text

# Where the IOC, FIFA and other federations depart from ISO 3166, with neutral teams and former countries.
_SPORTS_CODES = """
    AHO AIN ALG ANG ANT ARU ASA BAH BAN BAR BER BHU BIZ BOT BRU BUL BUR CAM CAY CGO CHA CHI CRC CRO CTA DEN ENG EOR
    EQG ESA EUN FIJ FRG GAM GBS GDR GEQ GER GRE GRN GUA GUI HAI HON INA IRI ISV IVB KOS KSA KUW LAT LBA LES LIB MAD
    MAS MAW MGL MON MRI MTN MYA NCA NED NEP NGR NIG NIR OAR OMA PAR PHI PLE POR PUR ROC ROM RSA SAM SCG SCO SEY SIN SKN
    SLO SOL SRI SUD SUI TAH TAN TCH TGA TOG TPE TRI UAE UK URS URU VAN VIE VIN WAL XKX YUG ZAM ZIM
"""
_OTHER_NAMES = """
    England, Scotland, Wales, Northern Ireland, Great Britain, Britain, Holland, The Netherlands, Turkey, Korea,
    Republic of Korea, Korea Republic, Korea DPR, DPR Korea, China PR, PR China, Chinese Taipei, Hong Kong, Macau,
    Macedonia, Ivory Coast, Cape Verde, Swaziland, Burma, Myanmar, East Timor, Palestine, Vatican, DR Congo, Congo DR,
    Democratic Republic of the Congo, IR Iran, Republic of Ireland, The Gambia, The Bahamas, Bosnia, Tahiti, U.S.A,
    Czech Rep, Dominican Rep, Soviet Union, USSR, Yugoslavia, Czechoslovakia, West Germany, East Germany,
    Großbritannien, Schottland, Angleterre, Écosse, Grande-Bretagne, Inglaterra, Escocia, Gran Bretaña, Inghilterra,
    Gran Bretagna, Holanda, Tschechische Republik, République tchèque, República Checa, Česká republika, США
"""
# As often a person, a state or a thing.
_HOMONYMS = frozenset({"jordan", "chad", "georgia", "jersey", "island", "reunion", "dominica", "holland", "dania"})
_CODE = re.compile(r"(?<![\w'])[A-Z]{2,3}(?![\w'])")
_CAPITALS_BESIDE = re.compile(r"[^\W\d_]{2,}[ -]$|^[ -][^\W\d_]{2,}")


@cache
def _names() -> Lexicon[float]:
    data = table("countries")
    # Three Latin letters that name a country in one language are a word or a given name in another.
    supports = {name: 0.4 if len(name) < 4 and name.isascii() else 0.85 for name in data["other"]}
    supports |= dict.fromkeys(data["english"], 0.9)
    return Lexicon(supports | {key_of(name): 0.9 for name in _OTHER_NAMES.split(",")})


@cache
def _codes() -> frozenset[str]:
    return frozenset([*table("countries")["codes"], *_SPORTS_CODES.split()])


def _by_name(text: str) -> Iterator[Span]:
    for start, end, support in _names().find(text):
        name = text[start:end]
        end += text[end : end + 1] == ("." if "." in name[-2:] else ")" if "(" in name else None)
        if name[0].islower():
            yield Span(start, end, 0.3)
        elif name.lower() in _HOMONYMS and name != text.strip(" ()"):
            yield Span(start, end, 0.5)
        else:
            yield Span(start, end, support)


def _by_code(text: str) -> Iterator[Span]:
    for match in _CODE.finditer(text):
        if match[0] in _codes():
            start, end = match.span()
            # Among other capitals, as in VAN DER BERG, it is probably a word.
            beside = (
                _CAPITALS_BESIDE.search(text[max(start - 3, 0) : start]),
                _CAPITALS_BESIDE.match(text[end : end + 4]),
            )
            among_capitals = any(word and word[0].isupper() for word in beside)
            yield Span(start, end, (0.85 if end - start == 3 else 0.5) * (0.5 if among_capitals else 1))


@on_plain_text
def tag_countries(text: str) -> list[Span]:
    spans: list[Span] = []
    for span in sorted([*_by_name(text), *_by_code(text)], key=lambda it: (it.start, -it.end, -it.support)):
        if not spans or spans[-1].end <= span.start:
            spans.append(span)
    return spans
