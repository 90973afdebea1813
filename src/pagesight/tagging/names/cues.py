"""Short lists of telling words, all in folded form (lower case, no accents)."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PARTICLES = _words("""
    van von vom der den de del della delle dello degli dei di da das dos do du des la las le les los lo el al ul ad ben
    bin binti binte bint ibn abu ap af av ten ter te zu zur zum im op 't y i e d' st saint mac mc ait ould фон ван де
""")
# These join two people only where each side is a whole name: "Ortega y Gasset" is one.
WEAK_CONJUNCTIONS = _words("y e i a en ja es ve dan si ir in va και")
CONJUNCTIONS = _words("and und et og och oraz и та و")
# What says "by" in one language is a particle in another.
BYLINE_PARTICLES = _words("von van de di da af av")
BYLINES = _words("by par por door przez with featuring")
HONORIFICS = _words("""
    dr prof professor professeur doctor mr mrs ms miss mme mlle sir dame rev herr frau ing dipl dr-ing dipl-ing doc mgr
    assoc asst univ-prof dott dra habil rer nat д-р проф
""")
DEGREES = _words("phd msc bsc mba mph dphil esq frs csc")
GENERATIONS = _words("jr sr jnr snr ii iii iv")
# Shortened given names, whose dot ends no sentence.
ABBREVIATED_NAMES = _words("th ch ph chr md mohd muh st wm yu ya zh kh sh fr jos geo")
ROLES = _words("""
    author authors autor autoren autores auteur auteurs autori editor editors ed eds hrsg edited speaker speakers chair
    chairs presenter presenters presented written moderator organizers organisers others al etc pp pdf ps doi bib bibtex
    slides abstract video автор авторы 作者 著者
""")
FUNCTION_WORDS = _words("""
    a an the of for in on at to from into onto over under through towards toward via using without within about across
    between beyond against after before as is are was were be been has have can do does not no or nor but if than that
    this these those it its we our you your they their how what when where which who why all any each more most vs
    versus new fur mit im am auf aus bei nach uber ein eine einer eines die dem ist nicht oder pour dans sur une un au
    aux avec est para con una uno em um uma il gli per nel het een voor met dla na в на для по с о из к от
""")
# Large employers of authors, which are named with no such word as "Inc". None is a common name of people.
_EMPLOYERS = _words("google microsoft ibm intel nvidia amazon facebook yahoo oracle huawei samsung inria fraunhofer")
ORGANIZATION_WORDS = _EMPLOYERS | _words("""
    univ college institute institut instituto istituto inst school faculty department dept laboratory laboratories
    laboratoire lab labs centre center centro centrum academy academia akademie ecole escuela hochschule politecnico
    polytechnic polytechnique hospital clinic library museum foundation fondazione stiftung society association council
    agency ministry committee consortium federation union group research corporation corp company inc ltd llc llp plc
    gmbh kg srl spa bv nv oy pty technologies technology tech systems solutions software industries holdings partners
    bank airlines motors publishing verlag team club verein united fc sc sv afc cf tsv vfb vfl fk ooo ооо институт
    академия
""")
INSTITUTION_WORDS = _words("""
    univ college institute institut instituto istituto faculty department dept dipartimento departamento laboratory
    laboratories laboratoire labs ecole hochschule politecnico polytechnic corporation inc ltd gmbh
""")
ORGANIZATION_SHAPE = re.compile(
    r"^(?:univer[sz]i|uniwersy|университет)|(?:universit[ae]i?t|大学|大學|学院|研究所|公司|会社|대학교)$"
)
# In capitals before a town, as in "TU Delft".
UNIVERSITY_ABBREVIATIONS = _words("tu ku uc ut fh eth lmu rwth")
LEGAL_FORMS = _words("ag sa ab as co se ev kk")
PLACE_WORDS = _words("""
    street st road rd avenue ave lane drive square sq boulevard blvd way park bridge station airport terminal harbour
    harbor pier market church cross junction interchange hill green gardens centre center city town north south east
    west central hospital school hall hbf bf bhf zob rue place gare pont porte via viale piazza corso stazione calle
    avenida plaza estacion rua praca ul ulica namesti nam nadrazi dworzec plac улица ул площадь вокзал проспект
""")
PLACE_SHAPE = re.compile(
    r"(?:strasse|str|platz|weg|allee|gasse|bahnhof|markt|brucke|kirche|schule|dorf|hausen|heim|straat|plein|laan|gatan"
    r"|vagen|torget|gade|vej|katu|駅|站|路|市|街|역)$"
)
PLACE_OPENERS = _words("san santa los las fort port new")
# Countries as affiliations write them.
COUNTRY_ALIASES = frozenset(
    {"usa", "us", "uk", "uae", "korea", "the netherlands", "czech republic", "england", "hong kong", "pr china"}
)
# These are part of no name, however they are written.
ARRIVAL_VERBS = _words("arr arrive arrives dep depart departs leave leaves lv")
ARRIVAL_WORDS = ARRIVAL_VERBS | _words("""
    arrival departure an ab ank abf ankunft abfahrt arrivee aankomst vertrek
    arrivo partenza part llegada salida odj odjezd prij prijezd przyj avg afg приб отпр 着 発
""")
# Endings of abstract words and adjectives, which catch what the dictionary lacks and other languages too.
DERIVED_SHAPE = re.compile(
    r"..(?:[ts]ions?|ments?|ness|olog(?:y|ies|ie|ia)|graphy|ities|[lvrcn]ity|isms?|[ia]ble|ical|ional|[ts]ive|i[sz]ing"
    r"|i[sz]ed|ated|[aeiou][tnmrlph]ics|[aeo]tic|ware|[a-z]{2}[dlnrtz]ung|ungen|heit|keit|schaft|ische[nrs]?|liche[nrs]?"
    r"|cion(?:es)?|zion[ei]|idad|cao|iques?|ция|ции|ние|ния|ость|ости|ных|ого)$"
)
ABBREVIATIONS = _words("""
    str st rd ave av blvd sq pl bf bhf hbf nam ul inc ltd co corp jr sr etc al vs no vol dept univ ул пл
""")
