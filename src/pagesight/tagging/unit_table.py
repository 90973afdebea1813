"""The units that a field may ask for."""

from decimal import Decimal
from typing import NamedTuple


class Unit(NamedTuple):
    """A value in this unit is `(value + offset) * size` in the first unit of its dimension."""

    dimension: str
    size: Decimal
    symbols: tuple[str, ...]
    offset: Decimal = Decimal(0)


def _dimension(name: str, *rows: tuple[str, str, str]) -> dict[str, Unit]:
    return {unit: Unit(name, Decimal(size), tuple(symbols.split("|"))) for unit, size, symbols in rows}


# By CLDR's names, through which each unit's spellings in other languages are found.
UNITS: dict[str, Unit] = {
    **_dimension(
        "mass",
        ("gram", "1", "g|gr|gm"),
        ("microgram", "1e-6", "µg|μg|mcg"),
        ("milligram", "0.001", "mg"),
        ("kilogram", "1000", "kg|kgs|kilo|kilos"),
        ("tonne", "1e6", "t|tonne|tonnes"),
        ("ounce", "28.349523125", "oz"),
        ("pound", "453.59237", "lb|lbs"),
        ("stone", "6350.29318", "stone"),
    ),
    **_dimension(
        "length",
        ("meter", "1", "m|metre|metres"),
        ("millimeter", "0.001", "mm"),
        ("centimeter", "0.01", "cm"),
        ("kilometer", "1000", "km|kilometre|kilometres"),
        ("inch", "0.0254", 'in|"|″|”'),
        ("foot", "0.3048", "ft|'|′"),
        ("yard", "0.9144", "yd|yds"),
        ("mile", "1609.344", "mi"),
    ),
    **_dimension(
        "area",
        ("square-meter", "1", "m²|m2|m^2|㎡|sqm|sq m|sq. m|sq.m|qm|mq|square metres|м2|кв. м|кв.м"),
        ("square-centimeter", "0.0001", "cm²|cm2"),
        ("square-kilometer", "1e6", "km²|km2|sq km"),
        ("square-foot", "0.09290304", "ft²|ft2|sqft|sq ft|sq. ft|sq.ft|sf"),
        ("square-yard", "0.83612736", "yd²|sq yd"),
        ("square-mile", "2589988.110336", "mi²|sq mi"),
        ("hectare", "10000", "ha"),
        ("acre", "4046.8564224", "ac"),
    ),
    **_dimension(
        "volume",
        ("liter", "1", "l|ltr|litre|litres"),
        ("milliliter", "0.001", "ml|cc|cm³|cm3|ccm"),
        ("centiliter", "0.01", "cl"),
        ("deciliter", "0.1", "dl"),
        ("cubic-meter", "1000", "m³|m3"),
        ("fluid-ounce", "0.0295735295625", "fl oz|fl. oz"),
        ("gallon", "3.785411784", "gal"),
    ),
    **_dimension(
        "duration",
        ("second", "1", "s|sec|secs"),
        ("millisecond", "0.001", "ms"),
        ("minute", "60", "min|mins|m"),
        ("hour", "3600", "h|hr|hrs"),
        ("day", "86400", "d"),
        ("week", "604800", "wk|wks"),
    ),
    # Months and years have no fixed number of days.
    **_dimension("age", ("month", "1", "mo"), ("year", "12", "yr|yrs")),
    **_dimension(
        "data",
        ("byte", "1", "B"),
        ("kilobyte", "1e3", "kB"),
        ("megabyte", "1e6", "MB"),
        ("gigabyte", "1e9", "GB"),
        ("terabyte", "1e12", "TB"),
        ("kibibyte", "1024", "KiB"),
        ("mebibyte", "1048576", "MiB"),
        ("gibibyte", "1073741824", "GiB"),
    ),
    **_dimension(
        "speed",
        ("kilometer-per-hour", "1", "km/h|kph|kmh"),
        ("meter-per-second", "3.6", "m/s"),
        ("mile-per-hour", "1.609344", "mph"),
        ("knot", "1.852", "kn"),
    ),
    **_dimension(
        "power",
        ("watt", "1", "W"),
        ("milliwatt", "0.001", "mW"),
        ("kilowatt", "1e3", "kW"),
        ("megawatt", "1e6", "MW"),
        ("mechanical-horsepower", "745.69987158227", "hp|bhp"),
        ("metric-horsepower", "735.49875", "PS"),
    ),
    **_dimension(
        "energy",
        ("joule", "1", "J"),
        ("kilojoule", "1e3", "kJ"),
        ("kilocalorie", "4184", "kcal"),
        ("watt-hour", "3600", "Wh"),
        ("kilowatt-hour", "3.6e6", "kWh"),
    ),
    **_dimension(
        "frequency",
        ("hertz", "1", "Hz"),
        ("kilohertz", "1e3", "kHz"),
        ("megahertz", "1e6", "MHz"),
        ("gigahertz", "1e9", "GHz"),
    ),
    **_dimension("voltage", ("volt", "1", "V"), ("kilovolt", "1e3", "kV")),
    **_dimension("charge", ("milliampere-hour", "1", "mAh"), ("ampere-hour", "1e3", "Ah")),
    **_dimension("share", ("percent", "1", "%"), ("permille", "0.1", "‰")),
    **_dimension("score", ("score-point", "1", "pts|pt|points|point|Pkt|Punkte")),
    "celsius": Unit("temperature", Decimal(1), ("°C", "° C", "℃")),
    "fahrenheit": Unit("temperature", Decimal(5) / 9, ("°F", "° F", "℉"), Decimal(-32)),
}
