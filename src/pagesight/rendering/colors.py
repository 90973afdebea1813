"""Colours in the model's spelling: `#rrggbb`, or `#rrggbbaa` when not opaque."""

import math
from functools import lru_cache

WHITE = "#ffffff"
TRANSPARENT = "#00000000"


def hex_color(red: float, green: float, blue: float, alpha: float = 255) -> str:
    digits = bytes(min(255, max(0, round(channel))) for channel in (red, green, blue, alpha)).hex()
    return "#" + digits.removesuffix("ff")


@lru_cache(maxsize=4096)
def over(color: str, behind: str) -> str:
    """What shows where `color` is painted on the opaque `behind`."""
    if len(color) == len(WHITE):
        return color
    *front, alpha = bytes.fromhex(color[1:])
    back = bytes.fromhex(behind[1:])
    return hex_color(*((f * alpha + b * (255 - alpha)) / 255 for f, b in zip(front, back, strict=True)))


def from_oklab(space: str, lightness: float, a: float, b: float) -> tuple[float, float, float]:
    """sRGB channels for `oklab` and `oklch` (CSS Color 4, section 9), and approximately for `lab` and `lch`."""
    if space.endswith("lch"):
        a, b = a * math.cos(math.radians(b)), a * math.sin(math.radians(b))
    if not space.startswith("ok"):
        lightness, a, b = (lightness + 16) / 116 if lightness else 0, a / 340, b / 480
    long = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3
    medium = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3
    short = (lightness - 0.0894841775 * a - 1.2914855480 * b) ** 3
    return (
        _gamma(4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short),
        _gamma(-1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short),
        _gamma(-0.0041960863 * long - 0.7034186147 * medium + 1.7076147010 * short),
    )


def _gamma(linear: float) -> float:
    return 255 * (12.92 * linear if linear <= 0.0031308 else 1.055 * math.pow(linear, 1 / 2.4) - 0.055)
