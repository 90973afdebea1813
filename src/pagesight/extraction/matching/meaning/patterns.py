"""The shapes that the glossary refers to, as patterns that match a whole value."""

_NUMBER = r"\d[\d.,' \u00a0\u202f]{0,18}"
_CURRENCY = (
    r"(?:[A-Z]{0,2}[$€£¥￥₹₽₩₺₴₪₫฿₱₦円元원]|EUR|USD|GBP|CHF|PLN|CZK|SEK|NOK|DKK|zł|Kč|kr\.?|Ft|lei|TL|Rs\.?|Rp|руб\.?"
    r"|CAD|AUD|NZD|JPY|CNY|INR|BRL|MXN|HUF|RON|UAH|RUB|AED|SAR|ZAR|RM|[Ee]uros?|грн\.?|лв\.?|万[円元]|만원|ريال|درهم)"
)
_MONTH = (
    r"(?:(?:jan|f[eé][bv]|m[aä]r|a[pbv]r|ma[yi]|ju[nli]|aug|ago|sep|o[ck]t|nov|d[eéi][cz]|ene)"
    r"(?:r?uary?|r?[ie]e?ro?|vier|ch|[zst]o?|ile?|[eyion]|llet|[uo]?sto?|t?i?[eou]m?b(?:er|re|ro))?"
    r"|janeiro|fevereiro|março|sett?embr[eo]|outubro|dez(?:embro)?|ju[nl]ho|janv|févr|juin|juil(?:let)?|août"
    r"|gen(?:naio)?|febbraio|mag(?:gio)?|giu(?:gno)?|lug(?:lio)?|ott(?:obre)?|(?:jan|febr)uari|maart|mrt|mei|maj|marts"
    r"|august(?:us|i)|des(?:ember)?|jänner|[a-zä]{3,6}kuuta|(?:jan|febr)uára?|marca|apríla|mája|jú[nl]a|augusta"
    r"|(?:septem|októ|novem|decem)bra|stycznia|lutego|kwietnia|maja|czerwca|lipca|sierpnia|września|października"
    r"|listopad[au]|grudnia|sty|lut|kwi|cze|lip|sie|wrz|paź|lis|gru|ledna|února|března|dubna|května|červ(?:na|ence)"
    r"|srpna|září|října|prosince|ocak|şubat|mart|nisan|mayıs|haziran|temmuz|ağustos|eylül|ekim|kasım|aralık"
    r"|(?:янв|фев|мар|апр|ию[нл]|авг|сен|окт|ноя|дек)(?:[а-я]{0,3}р[ья]|ел[ья]|уста?|та?|[ьяр])?|ма[йя]"
    r"|(?:січ|берез|квіт|трав|черв|лип|серп|верес|жовт|груд)ня|лютого|листопада"
    r"|(?:ιανουαρ|φεβρουαρ|μαρτ|απριλ|ιουν|ιουλ|σεπτεμβρ|οκτωβρ|νοεμβρ|δεκεμβρ)ίου|μαΐου|αυγούστου"
    r"|يناير|فبراير|مارس|[أإا]بريل|مايو|يونيو|يوليو|أغسطس|سبتمبر|أكتوبر|نوفمبر|ديسمبر)\.?"
)
_CLOCK = r"(?:[01]?\d|2[0-4])(?:[:h][0-5]\d(?::\d\d)?(?: ?[ap]\.?m\.?)?|(?:\.\d\d)? ?(?:[ap]\.?m\.?|uhr))"
_SPAN = (
    r"(?:h|hrs?|hours?|mins?|minutes?|minuten|minutos|secs?|seconds?|std|stunden?|heures?|horas?|days?|tage?|jours?"
    r"|d[ií]as|weeks?|wochen?|months?|monate?|mois|meses|years?|yrs?|nights?|мин|ч|分钟?|小时|時間"
    r"|minut[iy]?|ore|uur|godz|hod|tim|saat|dk|часа?|часов|минут[аы]?|хв|분|시간)\.?"
)
_STREET = (
    r"\b(?:street|st|road|rd|avenue|ave?|lane|ln|drive|dr|boulevard|blvd|way|place|pl|square|sq|court|ct|close|terrace"
    r"|highway|hwy|parkway|pkwy|crescent|suite|box|rue|chemin|via|viale|piazza|corso|calle|avenida|plaza|rua|ul|ulica"
    r"|utca|jalan|jl|cad|sok|ул|улица)\b|(?:stra(?:ß|ss)e|str|weg|platz|gasse|allee|straat|laan|gatan|vägen|vej|katu)\b"
    r"|\b(?:route|quai|allée|impasse|avda|paseo|carrer|praça|travessa|aleja|náměstí|nám|námestie|caddesi|sokak|вул"
    r"|вулиця|проспект|пер|οδός|λεωφόρος|شارع)\b|\w(?:damm|ufer|plein|gracht|kade|gade|veien|gata|torget)\b"
)
_EXTENSION = (
    r"(?:pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|txt|md|csv|tsv|json|xml|ya?ml|html?|zip|gz|tgz|bz2|xz|zst|tar|7z|rar|iso|img"
    r"|exe|msi|dmg|pkg|deb|rpm|apk|jar|whl|bin|sig|asc|log|dat|jpe?g|png|gif|svg|tiff?|mp[34]|wav|flac|mkv|epub|py|sh)"
)

DISTINCTIVE = {
    "address": rf"(?i)(?!dr\b|st\b)(?=.{{6,140}}$)(?=.*\d)(?=.*(?:{_STREET}|[区市].*[路街号丁])).*",
    "postcode": r"[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|\d{4} ?[A-Z]{2}|\d{5}-\d{3,4}|\d\d-\d{3}",
    "email": r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "url": r"(?i)(?:https?://|www\.)\S+|[\w.-]+\.(?:com|org|net|edu|gov|io)(?:/\S*)?",
    "phone": r"(?!\d\d[-.]\d\d[-.]\d{4}$)(?=(?:\D*\d){8,15}$)(?:[+(0][\d ()./-]+|\d{3}[-.]\d{3}[-.]\d{4})",
    "file_name": rf"(?i)[^/]+\.{_EXTENSION}|[\w.-]+/",
    "file_size": rf"(?i)\(?{_NUMBER}(?:[kmgt]i?[bo]|bytes?|[кмг]б)\)?",
    "code": r"(?=.{4,32}$)(?=.*\d)(?=.*[A-Z])[A-Z\d]+(?:[-/._:][A-Za-z\d]+)*|#\d{2,}|\d{2,4}[-/]\d{3,}(?:[-/]\w+)?",
    "year": r"\(?(?:1[6-9]|20)\d\d\)?",
    "rating": r"(?i)\d\d?(?:[.,]\d\d?)? ?(?:(?:/|out of|of|von|sur|de|su) ?(?:5|10)(?: \w+)?|stars?|★)|[★☆⭐]{1,10}",
    "percentage": rf"[-+−(]? ?{_NUMBER}%\)?|%{_NUMBER}",
    "money": rf"[-+−(]?(?:{_CURRENCY}\s?-?{_NUMBER}[kKmM]?|{_NUMBER}(?:-\s?)?{_CURRENCY})[)*]?",
    "version": r"(?!\d\d?\.\d\d?\.\d{4}$)(?:[vV]\d+(?:\.\d+)+|\d+\.\d\d?\.\d+(?:\.\d+)?)(?:[-+.]?[a-z][\w.]*)?",
    "isbn": r"(?:ISBN\S*\s)?(?:97[89](?:[- ]?\d){10}|(?:\d-?){9}X|(?=.{13}$)\d+-\d+-\d+-\d)",
    "doi": r"(?i)(?:doi:? ?|https?://\S*doi\.org/)?10\.\d{4,9}/\S+",
    "handle": r"(?:@|u/)[\w.-]{2,30}",
    "duration": rf"(?i)(?:\d+ ?[-–] ?)?\d+(?:[.,]\d+)? ?{_SPAN}(?:,? ?\d+ ?(?:{_SPAN}|m)?)?(?: read)?",
    "ago": (
        r"(?i).{1,20} ago|(?:vor|il y a|hace|há|před|pred|πριν(?: από)?|منذ|قبل) \d.{1,16}"
        r"|(?:f[öo]r )?\d.{1,16} (?:fa|geleden|temu|назад|тому|sedan|siden|sitten|önce|atrás)|\d.{1,5}[前전]|just now"
        r"|(?:yesterday|today|gestern|heute|hier|aujourd['’]hui|ayer|hoy|ieri|oggi|ontem|hoje|gisteren|vandaag|wczoraj"
        rf"|dzisiaj|včera|dnes|вчера|сегодня|вчора|сьогодні|昨[天日]|今[天日])(?:,? (?:\w\w? )?{_CLOCK})?"
    ),
    "clock": rf"(?i){_CLOCK}(?: ?(?:[-–]|to) ?{_CLOCK})?(?: [a-z]{{1,4}})?",
    "date": (
        r"(?i)(?:[^\W\d]+\.?,? )?(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}"
        r"|(?:\d{1,4} ?[年년] ?)?\d\d? ?[月월] ?\d\d? ?[日일]?(?: ?[(（]\w{1,3}[)）])?|\d\d?\. \d\d?\. \d{4}"
        rf"|\d\d?(?:st|nd|rd|th|er|\.| de)?[ -]{_MONTH}(?:,?[ -](?:de )?\d{{2,4}})?|{_MONTH} \d\d?(?:st|nd|rd|th)?"
        rf"(?:,? \d{{4}})?)(?: (?:г|р|r)\.?)?(?:,? (?:(?:at|um|à|в|[-–@]) )?{_CLOCK}.{{0,6}})?"
    ),
    "case_name": r".+ (?:v|vs|versus|c)\.? .+|(?i:in re|ex parte|in the matter of|estate of):? .+",
    "scoreline": r"\d{1,3} ?[-–] ?\d{1,3}|\d{1,3} ?: ?\d",
    "area": rf"(?i){_NUMBER}(?:m²|m2|qm|sqm|sq\.? ?(?:ft|m|km|mi)\.?|ft²|km²|ha|acres?|м²|㎡)",
    "length": rf"(?i){_NUMBER}(?:km|mi|miles?|cm|mm|ft|feet|yds?|км)\.?|{_NUMBER}(?-i:m)",
    "weight": rf"(?i){_NUMBER}(?:[km]?g|lbs?|oz|tonnes?|tons?|кг)\.?",
    "temperature": r"[-+−]?\d{1,3}(?:[.,]\d)? ?(?:° ?[CF]?|℃|℉)",
    "dimensions": r"\d[\d.,]* ?\w{0,2} ?[x×] ?\d[\d.,]*(?: ?\w{0,2} ?[x×] ?\d[\d.,]*)? ?\w{0,2}",
    "coordinates": r"-?\d{1,3}\.\d{4,}(?:,? ?-?\d{1,3}\.\d{4,})?|\d{1,3}° ?\d.*[NSEW]",
    "ip_address": r"(?:\d{1,3}\.){3}\d{1,3}(?:/\d\d?)?",
    "hash": r"(?=.*[a-f])(?=.*\d)[\da-f]{7,128}",
    "flight": r"(?:[A-Z]{2,3}|[A-Z]\d|\d[A-Z]) ?\d{1,4}",
}
"""Shapes that few other things have."""

LOOSE = {
    "digits": r"\d{4,14}",
    "postal_digits": r"\d{4,6}|\d{3} \d\d|\d{3}-\d{4}",
    "phone_digits": r"(?=(?:\D*\d){7,15}$)[\d ()+./-]+",
    "reference": r"(?=.*\d)[\w#][\w./:-]{1,30}(?: [\w./:-]{1,12}){0,2}",
    "amount": rf"[-+−(]?{_NUMBER}\)?(?: ?[CD]R)?",
    "count": rf"\(?{_NUMBER}[kKM]?\+?\)?(?: ?[^\W\d]+)?",
    "part_of_whole": r"(?i)\d{1,5} ?(?:/|of|out of|von|sur|de|su|van|ze?|av|af|из) ?\d{1,5}(?: [^\W\d]+){0,3}",
    "ordinal": r"[#=T]?\d{1,4}(?:st|nd|rd|th|[.=º°)])?",
    "signed": rf"[-+−▲▼] ?{_NUMBER}%?",
    "short_size": r"\d+(?:\.\d+)? ?[KMGB]",
    "decimal": r"\d+\.\d+",
    "elapsed": r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?",
    "user_name": r"(?=.*[^\W\d])[\w.-]{3,24}",
    "person": r"(?:[^\W\da-z][^\s\d,]*,? ){1,3}(?:(?:van|von|de|der|da|di|la|al) ){0,2}[^\W\da-z][^\s\d]*",
    "proper_name": r"[^\W\da-z][^\s\d]*(?: [^\s\d]+){0,4}",
    "capitals": r"[A-Z]{2,5}(?:\.[A-Z]{1,2})?",
    "letter_grade": r"[A-G][-+*]{0,3}",
    "short_label": r"[A-Z]{0,2}\d{1,3}[A-Za-z]?|[A-Z]",
    "prose": r"(?:\S+\s+){8}(?s:.*)|[\u3000-\u9fff]{20}(?s:.*)",
}
"""Shapes that speak for a thing, but that other things have too."""
