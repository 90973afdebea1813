"""Values that Babel prints by CLDR's rules are found, whole, inside other text, and come back as they were."""

import random
import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import pytest
from babel import Locale, localedata
from babel.dates import format_date, format_datetime, format_time
from babel.numbers import format_currency, format_decimal

from pagesight.schema import Field, Schema, read_column, tagger_for

CURRENCY_OF = dict(
    pair.split(":")
    for pair in """
    en_US:USD en_GB:GBP en_IN:INR en_AU:AUD en_CA:CAD en_ZA:ZAR de_DE:EUR de_CH:CHF de_AT:EUR fr_FR:EUR fr_CH:CHF
    fr_CA:CAD es_ES:EUR es_MX:MXN es_AR:ARS it_IT:EUR pt_BR:BRL pt_PT:EUR nl_NL:EUR cs_CZ:CZK sk_SK:EUR pl_PL:PLN
    hu_HU:HUF ro_RO:RON hr_HR:EUR sl_SI:EUR sr_RS:RSD bg_BG:EUR ru_RU:RUB uk_UA:UAH el_GR:EUR tr_TR:TRY sv_SE:SEK
    da_DK:DKK nb_NO:NOK fi_FI:EUR et_EE:EUR lv_LV:EUR lt_LT:EUR ca_ES:EUR he_IL:ILS ar_EG:EGP ar_KW:KWD fa_IR:IRR
    hi_IN:INR bn_BD:BDT th_TH:THB vi_VN:VND id_ID:IDR ms_MY:MYR ja_JP:JPY ko_KR:KRW zh_CN:CNY zh_TW:TWD
    """.split()  # noqa: SIM905
)
LANGUAGES = [name for name in sorted(localedata.locale_identifiers()) if "_" not in name and name != "root"]
in_many_locales = pytest.mark.parametrize("locale", CURRENCY_OF)


def read_back(field_type, texts, locale=None, language=""):
    field = Field("value", field_type)
    schema = Schema("test", (field,), locale=locale)
    tag = tagger_for(field, schema)
    found = []
    for text in texts:
        line = f"Quartz widgets | {text} | zinc"
        found.append(
            " ¦ ".join(line[start:end] for start, end, support in tag(line) if support > 0.5) or text + " lost"
        )
    column = read_column(field, schema, found, language)
    assert not [text for text in found if "¦" in text or text.endswith("lost")]
    assert column.problems == []
    return column.readings


def values(readings):
    return [reading.value for reading in readings]


def printed(number, locale, digits="latn"):
    if locale.endswith("CH"):  # Babel takes the Swiss apostrophes for quotes, and drops them in pairs
        return format_decimal(number, locale="en").replace(",", "'")
    return format_decimal(number, locale=locale, numbering_system=digits)


def some_days(seed):
    rng = random.Random(seed)
    return [date(rng.randint(1990, 2040), month, rng.randint(1, 28)) for month in range(1, 13)]


@in_many_locales
@pytest.mark.parametrize("digits", ["latn", "default"])
def test_numbers_need_no_locale(locale, digits):
    rng = random.Random(locale)
    numbers = [Decimal(rng.randint(-(10**size), 10**size)) / 10 ** rng.randint(0, 3) for size in range(1, 11)]
    numbers.append(Decimal("0.5"))
    texts = [printed(number, locale, digits) for number in numbers]
    assert values(read_back("number", texts)) == [float(number) for number in numbers]


@in_many_locales
def test_integers_need_no_locale(locale):
    rng = random.Random(locale)
    numbers = [rng.randint(0, 10**size) for size in range(1, 13)]
    assert values(read_back("integer", [printed(number, locale) for number in numbers])) == numbers


@in_many_locales
@pytest.mark.parametrize("style", ["standard", "accounting"])
def test_money_comes_back_with_its_currency(locale, style):
    rng = random.Random(locale)
    amounts = [Decimal(rng.randint(1, 10**size)) / 100 * (-1) ** size for size in range(2, 10)]
    currency = CURRENCY_OF[locale]
    texts = [format_currency(it, currency, locale=locale, format_type=style, currency_digits=False) for it in amounts]
    readings = read_back("money", texts, language=locale)
    assert values(readings) == amounts
    assert {reading.parts["currency"] for reading in readings} == {currency}


@in_many_locales
@pytest.mark.parametrize("width", ["short", "medium", "long", "full"])
def test_dates_in_the_locale_of_the_schema(locale, width):
    days = some_days(locale)
    assert values(read_back("date", [format_date(day, width, locale) for day in days], locale)) == days


def test_long_dates_in_the_languages_of_cldr():
    # Some languages have only numbers for their months, and Tibetan and Dzongkha put no space after them.
    named = [it for it in LANGUAGES if not re.search(r"\d", "".join(Locale(it).months["format"]["wide"].values()))]
    languages = sorted(set(named) - {"bo", "dz"})
    assert len(languages) > 280
    for language in languages:
        days = some_days(language)
        assert values(read_back("date", [format_date(day, "long", language) for day in days], language)) == days


@in_many_locales
def test_times(locale):
    rng = random.Random(locale)
    moments = [time(hour, rng.randrange(60)) for hour in range(24)]
    assert values(read_back("time", [format_time(moment, "short", locale=locale) for moment in moments])) == moments


@in_many_locales
def test_dates_with_times(locale):
    rng = random.Random(locale)
    moments = [datetime(2024, 1, 1) + timedelta(minutes=rng.randrange(10**6)) for _ in range(12)]
    joint = Locale.parse(locale).datetime_formats["long"].replace("'", "")
    texts = [joint.format(format_time(it, "short", locale=locale), format_date(it, "long", locale)) for it in moments]
    texts += [format_datetime(moment, "yyyy-MM-dd'T'HH:mm:ss", locale="en") for moment in moments]
    assert values(read_back("datetime", texts, locale)) == moments * 2
